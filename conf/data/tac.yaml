# Validate on TAC 2010, test on TAC 2009. Needs data.root.
defaults:
  - /schema/data/tac@_here_
