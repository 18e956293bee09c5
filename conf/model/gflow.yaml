# @package _global_
# G-Flow (Christensen et al. 2013) on our discourse graph.
defaults:
  - /schema/model/gflow@_here_
