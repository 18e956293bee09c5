"""`gistgraph train`."""

import atexit
import gc

import typer


def train(context: typer.Context) -> None:
    """Run an experiment: `gistgraph train model=gcn graph=pdg`. Takes Hydra's overrides; -m sweeps."""
    from gistgraph.cli.experiment import run_hydra

    # Otherwise Python spends seconds on its way out, walking the objects of torch and Lightning.
    atexit.register(gc.freeze)
    run_hydra(context.args)
