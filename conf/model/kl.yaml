# @package _global_
# GreedyKL (Haghighi and Vanderwende 2009).
defaults:
  - /schema/model/kl@_here_
