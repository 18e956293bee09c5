# @package _global_
# Step 2 of the two-layer paper's tuning, on validation. Add topics.k=N, the best of sweep_k.
defaults:
  - override /model: two_layer
  - override /hydra/launcher: parallel

test: false
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model.a: 0,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,1
