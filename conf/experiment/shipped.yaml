# @package _global_
# The shipped model; `make model` runs this. Needs data.root.
defaults:
  - override /model: concept
  - override /data: mixture

model:
  members: 4
trainer:
  max_steps: 2500
  validate_every: 500
