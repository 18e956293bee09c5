"""From the paths that a user names to rows that may be compared."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gistgraph.errors import GistgraphWarning, InputError, require
from gistgraph.reports.experiments.outside import outside_row, read_outputs, system_name
from gistgraph.reports.experiments.rows import Row, make_rows
from gistgraph.reports.experiments.runs import Benchmark, Run, read_runs, run_folders

Source = str | Path
"""A run folder, a folder of them, or outside outputs. As a string it may be NAME=PATH."""


@dataclass(frozen=True, eq=False)
class Comparison:
    benchmark: Benchmark
    rows: list[Row]

    def find(self, name: str) -> Row | None:
        """The row of that name, or the only one with a run in that folder."""
        folder = Path(name).resolve()
        inside = [row for row in self.rows if any(run.folder.resolve().is_relative_to(folder) for run in row.runs)]
        found = [row for row in self.rows if row.name == name] or inside
        return found[0] if len(found) == 1 else None

    def best(self, metric: str) -> Row | None:
        """Only on validation, since no setting may be chosen on a test set."""
        rivals = [row for row in self.rows if row.runs and not row.reads_references]
        return max(rivals, key=lambda row: row.mean(metric)) if self.benchmark.split == "val" and rivals else None


def compare(sources: Iterable[Source], split: str | None = None, root: Path | None = None) -> list[Comparison]:
    """One comparison for each set of clusters and ROUGE signature. The split is the test one if any run has it."""
    require(split in (None, "val", "test"), f"the split must be val or test, not {split}")
    labels, outside = _sort_out(sources)
    if not (runs := read_runs(list(labels))):
        raise InputError("found no finished run; `gistgraph score` scores outside summaries on their own")
    split = split or ("test" if any(run.benchmark("test") for run in runs) else "val")
    comparisons = [
        Comparison(benchmark, make_rows([(labels[run.folder], run) for run in own], benchmark))
        for benchmark, own in _by_benchmark(runs, split).items()
    ]
    for name, path in outside:
        for comparison in _covered_by(path, comparisons):
            require(all(row.name != name for row in comparison.rows), f"two rows are named {name}: write NAME={path}")
            comparison.rows.append(outside_row(name, path, comparison.rows[0].runs[0], split, root))
    return comparisons


def split_label(source: Source) -> tuple[str | None, Path]:
    """Both a name and a path may hold "=", so the path is the longest ending that exists."""
    text = str(source)
    for start in [0, *(i + 1 for i, letter in enumerate(text) if letter == "=")]:
        if text[start:] and (path := Path(text[start:]).expanduser()).exists():
            return text[: max(start - 1, 0)] or None, path
    raise InputError(f"{text}: no such file or folder")


def _sort_out(sources: Iterable[Source]) -> tuple[dict[Path, str | None], list[tuple[str, Path]]]:
    """Each run folder once, with its label; and the outside outputs, with their names."""
    labels: dict[Path, str | None] = {}
    spellings: dict[Path, Path] = {}
    outside = []
    for label, path in map(split_label, sources):
        if not (folders := run_folders(path)):
            outside.append((label or system_name(path), path))
        for folder in folders:
            first = spellings.setdefault(folder.resolve(), folder)
            labels[first] = label or labels.get(first)
    return labels, outside


def _by_benchmark(runs: list[Run], split: str) -> dict[Benchmark, list[Run]]:
    found = defaultdict(list)
    for run in runs:
        if benchmark := run.benchmark(split):
            found[benchmark].append(run)
    if not found:
        raise InputError(f"none of the runs has scores on the {split} split")
    if others := [str(run.folder) for run in runs if not run.benchmark(split)]:
        warnings.warn(
            f"runs with no scores on the {split} split are left out: {', '.join(others)}", GistgraphWarning, 3
        )
    if len(found) > 1:
        warnings.warn(
            f"the runs differ in data or ROUGE settings, so they make {len(found)} tables", GistgraphWarning, 3
        )
    return found


def _covered_by(path: Path, comparisons: list[Comparison]) -> list[Comparison]:
    """Scoring only the clusters that have a summary would reward a system for failing on the hard ones."""
    covered, gaps = [], []
    for comparison in comparisons:
        benchmark = comparison.benchmark
        found = read_outputs(path, benchmark.clusters)
        if missing := [name for name in benchmark.clusters if name not in found]:
            gaps.append(
                f"{len(missing)} of the {len(benchmark.clusters)} clusters of {benchmark.data}, as {missing[0]}"
            )
        else:
            covered.append(comparison)
    if not covered:
        raise InputError(f"{path}: holds no run, and lacks a summary for {'; '.join(gaps)}")
    if len(names := dict.fromkeys(comparison.benchmark.data for comparison in covered)) > 1:
        raise InputError(f"{path}: its ids fit both {' and '.join(names)}; report on one of them at a time")
    return covered
