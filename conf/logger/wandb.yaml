# Offline unless you are logged in.
defaults:
  - /schema/logger@_here_
  - _self_
