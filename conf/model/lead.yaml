# @package _global_
# The first sentences of the documents.
defaults:
  - /schema/model/lead@_here_
