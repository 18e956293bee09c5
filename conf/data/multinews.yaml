# News articles with long summaries.
defaults:
  - /schema/data/multinews@_here_
