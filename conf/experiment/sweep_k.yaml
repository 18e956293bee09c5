# @package _global_
# Step 1 of the two-layer paper's tuning: the number of topics, on validation. Go on with sweep_a.
defaults:
  - override /model: two_layer
  - override /hydra/launcher: parallel

test: false
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.a: 0.5
      topics.k: 2,4,6,8,10,12,14,16,18,20
