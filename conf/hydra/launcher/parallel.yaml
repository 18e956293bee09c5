# One job a core; hydra.launcher.n_jobs=N sets another number. joblib divides the threads among the workers.
defaults:
  - joblib

batch_size: 1
