# No W&B run. metrics.json is still written.
defaults:
  - /schema/logger@_here_
  - _self_

mode: disabled
