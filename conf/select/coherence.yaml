# G-Flow's sequence of salient sentences that follow one another.
defaults:
  - /schema/select/coherence@_here_
