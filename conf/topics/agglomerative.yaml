# Bottom-up clustering.
defaults:
  - /schema/topics/agglomerative@_here_
