# The Approximate Discourse Graph.
defaults:
  - /schema/graph/adg@_here_
