# The paper's vectors: 1.7 GB by gensim's downloader.
defaults:
  - /schema/embeddings@_here_
  - _self_

source: download
path: word2vec-google-news-300
