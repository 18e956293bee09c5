# @package _global_
# LexRank (Erkan and Radev 2004).
defaults:
  - /schema/model/lexrank@_here_
