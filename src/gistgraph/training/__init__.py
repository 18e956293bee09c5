"""Experiments: Lightning modules, the data module and the run."""
