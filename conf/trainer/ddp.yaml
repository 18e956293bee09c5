# Data-parallel training; set trainer.devices and trainer.nodes.
defaults:
  - /schema/trainer@_here_
  - _self_

devices: 2
