# @package _global_
# MEAD (Radev et al. 2004).
defaults:
  - /schema/model/mead@_here_
