"""`gistgraph train`."""

import typer


def train(context: typer.Context) -> None:
    """Run an experiment: `gistgraph train model=gcn graph=pdg`. Takes Hydra's overrides; -m sweeps."""
    from gistgraph.cli.experiment import run_hydra

    run_hydra(context.args)
