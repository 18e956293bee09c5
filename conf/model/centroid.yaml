# @package _global_
# Centroid (Radev et al. 2004).
defaults:
  - /schema/model/centroid@_here_
