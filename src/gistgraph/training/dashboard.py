"""A W&B workspace over the keys that `tracking` logs. Building it asks no server; saving it does."""

from collections.abc import Sequence
from typing import Any

import wandb

from gistgraph.errors import GistgraphError, MissingExtraError, require
from gistgraph.evaluation.rouge import METRICS
from gistgraph.training.tracking import FILTER_KEYS, logged_in

try:
    import wandb_workspaces.reports.v2 as panels
    import wandb_workspaces.workspaces as workspaces
except ImportError as error:
    raise MissingExtraError("dashboard") from error

_SWEPT = {"K": "K", "a": "a", "alpha": "the GCN's alpha", "lda_alpha": "the topic model's alpha"}
_TABLES = ("val/summaries", "test/summaries", "val/topics")


def build(entity: str, project: str, groups: Sequence[str] = ()) -> Any:
    """Over the runs of the sweeps in `groups`, or over all."""
    sections = {f"ROUGE against {name}": _against(key) for key, name in _SWEPT.items()}
    sections |= {"Learning curves": _curves(), "Graphs": _graphs()}
    sections["Summaries and topics"] = [panels.WeavePanelSummaryTable(table_name=name) for name in _TABLES]
    return workspaces.Workspace(
        entity=entity,
        project=project,
        name="gistgraph",
        sections=[workspaces.Section(name=name, panels=own, is_open=True) for name, own in sections.items()],
        # The default of ten runs would cut the graph comparison short.
        settings=workspaces.WorkspaceSettings(max_runs=100),
        runset_settings=workspaces.RunsetSettings(
            filters=workspaces.And(workspaces.Metric("Group").isin(list(groups))) if groups else "",
            pinned_columns=[f"config:{key}.value" for key in (*FILTER_KEYS, "seed")],
        ),
    )


def outline(workspace: Any) -> list[str]:
    """A line for each section."""
    return [
        f"{section.name}: {', '.join(getattr(panel, 'title', None) or panel.table_name for panel in section.panels)}"
        for section in workspace.sections
    ]


def publish(workspace: Any) -> str:
    """Save it as a new view of its project, and return the address."""
    require(logged_in(), "saving a dashboard needs a W&B account: run `wandb login`, or add --dry-run")
    try:
        return workspace.save().url
    except (wandb.errors.Error, ValueError) as error:
        raise GistgraphError(f"W&B did not save the dashboard: {' '.join(str(error).split())}") from error


def _against(key: str) -> list[Any]:
    return [
        panels.ScatterPlot(
            title=f"val/{metric}",
            x=panels.Config(key),
            y=panels.SummaryMetric(f"val/{metric}"),
            log_x=key == "lda_alpha",
        )
        for metric in METRICS
    ]


def _curves() -> list[Any]:
    return [
        panels.LinePlot(title=loss, x="trainer/global_step", y=[loss], **_by_graph())
        for loss in ("train/loss", "val/loss")
    ]


def _graphs() -> list[Any]:
    names = [f"{split}/{metric}" for split in ("val", "test") for metric in METRICS]
    return [panels.BarPlot(title=name, metrics=[name], **_by_graph()) for name in names]


def _by_graph() -> dict[str, Any]:
    return {"groupby": panels.Config("graph_name"), "groupby_aggfunc": "mean", "groupby_rangefunc": "stddev"}
