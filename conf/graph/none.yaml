# No graph: the plain GRU.
defaults:
  - /schema/graph/none@_here_
