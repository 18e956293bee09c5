# K-means over tf-idf.
defaults:
  - /schema/topics/kmeans@_here_
