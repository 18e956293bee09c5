# Questions about meetings.
defaults:
  - /schema/data/qmsum@_here_
