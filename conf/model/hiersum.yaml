# @package _global_
# HierSum (Haghighi and Vanderwende 2009).
defaults:
  - /schema/model/hiersum@_here_
