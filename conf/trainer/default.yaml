# One device, a GPU if there is one.
defaults:
  - /schema/trainer@_here_
  - _self_
