# Word2vec, trained on the training clusters.
defaults:
  - /schema/embeddings@_here_
  - _self_
