# Each choice's keys and defaults come from its dataclass; `gistgraph train --cfg job` prints them.
defaults:
  - _self_
  - data: sample
  - graph: null # a model brings its own graph, topics, selector and word vectors
  - topics: null
  - select: null
  - embeddings: null
  - trainer: default
  - logger: wandb
  - model: gcn
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0
trim: none # none, safe or full
test: true # false leaves the test split unread, for tuning
jackknife: false
load: null # a model or run folder to evaluate without training; "default" is the shipped model
resume: false # resume=RUN_FOLDER goes on from that run's last checkpoint
cache: outputs/cache

hydra:
  output_subdir: null
  job:
    name: train
    chdir: false
  run:
    dir: outputs/runs/${now:%Y-%m-%d_%H-%M-%S_%f}
  sweep:
    dir: outputs/sweeps/${now:%Y-%m-%d_%H-%M-%S_%f}
  help:
    template: |
      Usage: gistgraph train [-m] [GROUP=CHOICE ...] [KEY=VALUE ...]

      Runs an experiment, or with -m a sweep over comma-separated values. Add `--cfg job` to see every key.

      $APP_CONFIG_GROUPS
