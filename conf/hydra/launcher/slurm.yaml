# One SLURM array task a job. Needs the "slurm" extra; set hydra.launcher.partition and, for a GPU, gpus_per_node.
defaults:
  - submitit_slurm
  - resources
