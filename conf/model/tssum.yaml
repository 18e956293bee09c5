# @package _global_
# TsSum (Conroy, Schlesinger and O'Leary 2006).
defaults:
  - /schema/model/tssum@_here_
