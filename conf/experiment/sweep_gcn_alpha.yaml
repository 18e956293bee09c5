# @package _global_
# The sharpness of the GCN's target over the paper's six values, on validation.
defaults:
  - override /model: gcn
  - override /hydra/launcher: parallel

test: false
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.alpha: 10,20,30,40,50,100
