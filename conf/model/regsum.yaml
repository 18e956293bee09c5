# @package _global_
# RegSum (Hong and Nenkova 2014). Needs training clusters.
defaults:
  - /schema/model/regsum@_here_
