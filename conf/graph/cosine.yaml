# Tf-idf cosine above a threshold.
defaults:
  - /schema/graph/cosine@_here_
