# The selection of Li and Li 2014.
defaults:
  - /schema/select/mmr@_here_
