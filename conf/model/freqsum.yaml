# @package _global_
# FreqSum (Nenkova, Vanderwende and McKeown 2006).
defaults:
  - /schema/model/freqsum@_here_
