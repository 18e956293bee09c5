# Questions about short stories.
defaults:
  - /schema/data/squality@_here_
