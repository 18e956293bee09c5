"""`gistgraph dashboard`: a W&B workspace for the sweeps."""

from typing import Annotated

import typer

from gistgraph.errors import require


def dashboard(
    entity: Annotated[str | None, typer.Option(envvar="WANDB_ENTITY", help="Your W&B user or team.")] = None,
    project: Annotated[str, typer.Option(help="As logger.project in `train`.")] = "gistgraph",
    group: Annotated[
        list[str] | None, typer.Option(help="Show only this sweep, by its folder's name. May be repeated.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the panels, and contact no server.")] = False,
) -> None:
    """Build a W&B dashboard of sweeps, learning curves and graphs."""
    require(dry_run or bool(entity), "name your W&B user or team with --entity, or add --dry-run")
    from gistgraph.training.dashboard import build, outline, publish

    workspace = build(entity or "", project, group or ())
    print("\n".join(outline(workspace)) if dry_run else publish(workspace))
