# Product and hotel reviews.
defaults:
  - /schema/data/opinosis@_here_
