# @package _global_
# GRU+GCN salience (Yasunaga et al. 2017), with sentence features and residual layers.
defaults:
  - /schema/model/gcn@_here_
