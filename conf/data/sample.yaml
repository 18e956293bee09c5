# Twelve invented, model-written news events: a demonstration, not a benchmark.
defaults:
  - /schema/data/sample@_here_
