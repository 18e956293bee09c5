# Train on DUC 2001 and 2002, validate on 2003, test on 2004. Needs data.root.
defaults:
  - /schema/data/duc@_here_
