# A word2vec or GloVe file: embeddings.path=FILE.
defaults:
  - /schema/embeddings@_here_
  - _self_

source: file
