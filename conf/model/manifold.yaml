# @package _global_
# Manifold ranking (Wan, Yang and Xiao 2007).
defaults:
  - /schema/model/manifold@_here_
