# @package _global_
# Ranking on the sentence and topic graph (Li and Li 2014), repaired.
defaults:
  - /schema/model/two_layer@_here_
