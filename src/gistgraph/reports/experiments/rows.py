"""A table's row: one method's scores, over its seeds."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gistgraph.catalog import RANKERS
from gistgraph.errors import GistgraphWarning
from gistgraph.evaluation.rouge import METRICS
from gistgraph.evaluation.significance import bootstrap_interval, paired_p_value
from gistgraph.reports.experiments.runs import Benchmark, Run


@dataclass(frozen=True, eq=False)
class Row:
    name: str
    scores: dict[str, np.ndarray]
    """By metric, [seeds, clusters] recall from 0 to 100."""
    overfills: bool
    settings: dict[str, Any] = field(default_factory=dict)
    runs: tuple[Run, ...] = ()
    """One for each seed; none for a system's outside outputs."""

    @property
    def seeds(self) -> int:
        return len(self.scores[METRICS[0]])

    @property
    def reads_references(self) -> bool:
        model = self.settings.get("model", "")
        return bool(self.runs) and model in RANKERS.names() and RANKERS.find(model).reads_references

    def mean(self, metric: str) -> float:
        return float(self.scores[metric].mean())

    def deviation(self, metric: str) -> float | None:
        """The sample standard deviation of the seeds' means."""
        return float(self.scores[metric].mean(axis=1).std(ddof=1)) if self.seeds > 1 else None

    def interval(self, metric: str) -> tuple[float, float]:
        """Over clusters, each averaged over the seeds. So is the paired test."""
        return bootstrap_interval(self.scores[metric].mean(axis=0))

    def p_value(self, other: "Row", metric: str) -> float:
        return paired_p_value(self.scores[metric].mean(axis=0), other.scores[metric].mean(axis=0))


def make_rows(labelled: Sequence[tuple[str | None, Run]], benchmark: Benchmark) -> list[Row]:
    """Runs that differ only in their seed share a row. A label takes the place of the model's name."""
    methods = defaultdict(list)
    for label, run in labelled:
        methods[label, frozenset(run.settings.items())].append(run)
    labels, groups = [label for label, _ in methods], list(methods.values())
    return [_row(name, runs, benchmark) for name, runs in zip(_names(labels, groups), groups, strict=True)]


def show_setting(key: str, value: Any) -> str:
    """As one would type it."""
    plain = f"{value:.12g}" if isinstance(value, float) else str(value)
    return f"{key}={'null' if value is None else plain.lower() if isinstance(value, bool) else plain}"


def differing(settings: Iterable[Mapping[str, Any]]) -> list[str]:
    """The keys that take several values. Those that come with a choice count only among its users."""
    values = defaultdict(set)
    for own in (every := list(settings)):
        for key in dict.fromkeys(key for other in every for key in other):
            part, dot, _ = key.partition(".")
            values[key, own.get(part) if dot else None].add(own.get(key))
    return list(dict.fromkeys(key for (key, _), seen in values.items() if len(seen) > 1))


def _row(name: str, runs: list[Run], benchmark: Benchmark) -> Row:
    kept = _one_for_each_seed(runs, benchmark.split)
    by_seed = [run.metrics[benchmark.split]["per_cluster"] for run in kept]
    scores = {m: np.array([[seed[cluster][m] for cluster in benchmark.clusters] for seed in by_seed]) for m in METRICS}
    return Row(name, scores, kept[0].settings["select.overfill"], kept[0].settings, tuple(kept))


def _one_for_each_seed(runs: list[Run], split: str) -> list[Run]:
    """A repeated run is no further trial, and would shrink the deviation."""
    newest: dict[int, Run] = {}
    for run in sorted(runs, key=lambda run: (run.folder / "metrics.json").stat().st_mtime):
        older = newest.get(run.seed, run)
        if older.metrics[split]["per_cluster"] != run.metrics[split]["per_cluster"]:
            message = f"{older.folder} is left out: the newer {run.folder} has its settings and seed, but other scores"
            warnings.warn(message, GistgraphWarning, stacklevel=2)
        newest[run.seed] = run
    return [newest[seed] for seed in sorted(newest)]


def _names(labels: list[str | None], groups: list[list[Run]]) -> list[str]:
    """The model, then the typed settings that differ between rows, then any others needed to tell two rows apart."""
    settings, names = [runs[0].settings for runs in groups], []
    for label, runs in zip(labels, groups, strict=True):
        peers = [own for other, own in zip(labels, settings, strict=True) if label in (None, other)]
        own, typed = runs[0].settings, {key for run in runs for key in run.overrides} - {"model", "data"}
        shown = [show_setting(key, own[key]) for key in differing(peers) if key in typed and key in own]
        names.append([*([label] if label else [own["model"], *_experiments(runs[0])]), *shown])
    distinct = []
    for name, own in zip(names, settings, strict=True):
        alike = [other for same, other in zip(names, settings, strict=True) if same == name]
        distinct.append(" ".join([*name, *(show_setting(key, own[key]) for key in differing(alike) if key in own)]))
    return distinct


def _experiments(run: Run) -> list[str]:
    """A sweep's name says nothing about one of its jobs."""
    return [name for name in re.findall(r"[\w.-]+", run.overrides.get("experiment", "")) if "sweep_" not in name]
