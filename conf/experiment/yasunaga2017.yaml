# @package _global_
# The GCN paper as printed. Add embeddings=google_news for its word vectors.
defaults:
  - override /model: gcn
  - override /select: greedy

model:
  features: false
  brevity: 0.0
  residual: false
  dropout: 0.0
