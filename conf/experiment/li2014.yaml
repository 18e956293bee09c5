# @package _global_
# The two-layer paper as printed, made convergent and nothing more.
defaults:
  - override /model: two_layer
  - override /select: mmr

trim: full
model:
  a: 0.6
  repaired: false
  focus: false
