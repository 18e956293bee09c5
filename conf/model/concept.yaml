# @package _global_
# Predicts each concept's weight for coverage selection. The shipped model is this, trained on data=mixture.
defaults:
  - /schema/model/concept@_here_
  - _self_

trainer:
  max_steps: 400
  batch_size: 4
  learning_rate: 0.005
  validate_every: 50
