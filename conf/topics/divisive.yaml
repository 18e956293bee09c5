# Top-down clustering.
defaults:
  - /schema/topics/divisive@_here_
