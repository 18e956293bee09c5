# The SLURM route tried on this machine. It starts every job at once, so keep the sweep small.
defaults:
  - submitit_local
  - resources
