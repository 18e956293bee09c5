# @package _global_
# The topic model's prior around the paper's 1, on validation.
defaults:
  - override /model: two_layer
  - override /hydra/launcher: parallel

test: false
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      topics.alpha: 0.01,0.1,0.5,1,2,5,10
