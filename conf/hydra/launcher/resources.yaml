# What slurm and slurm_local ask for each job; not a launcher itself.
name: gistgraph
timeout_min: 120
cpus_per_task: 2
mem_gb: 8
