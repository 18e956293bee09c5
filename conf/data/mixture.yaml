# News, meetings and stories: what the shipped model learns from. Needs data.root.
defaults:
  - /schema/data/mixture@_here_
