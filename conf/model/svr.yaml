# @package _global_
# Support vector regression (Li et al. 2007). Needs training clusters.
defaults:
  - /schema/model/svr@_here_
