# @package _global_
# The GCN paper's four graphs, with ten seeds each, on validation and test.
defaults:
  - override /model: gcn
  - override /hydra/launcher: parallel

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      graph: none,cosine,adg,pdg
      seed: range(10)
