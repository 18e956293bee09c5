# The selection of Yasunaga et al. 2017.
defaults:
  - /schema/select/greedy@_here_
