# The Personalized Discourse Graph.
defaults:
  - /schema/graph/pdg@_here_
