"""A whole batch: resume what is there, summarize the rest, and write the rows in the order of the input."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from gistgraph.batch.job import Job, Outcome
from gistgraph.batch.output import open_output
from gistgraph.batch.shards import Line, Shards, with_pauses
from gistgraph.batch.tasks import Task, TaskReader
from gistgraph.batch.workers import ThisProcess, Workers, in_order
from gistgraph.errors import GistgraphWarning, InputError, require


@dataclass
class Tally:
    total: int | None = None
    """Unknown for a pipe."""
    rows: int = 0
    resumed: int = 0
    """How many of the rows an earlier run wrote."""
    failed: int = 0


@dataclass(frozen=True, kw_only=True)
class Engine:
    jobs: int | None = None
    """How many workers to start on this machine; by default one for each core."""
    scheduler: str | None = None
    """For Dask: "local", or an address."""

    def __post_init__(self) -> None:
        require(self.jobs is None or self.jobs >= 1, "--jobs must be at least 1")
        require(self.scheduler != "", "--scheduler is empty; give local or an address")
        remote = self.scheduler not in (None, "local")
        require(self.jobs is None or not remote, "--jobs cannot size a Dask cluster that is already running")
        if self.scheduler:
            # A missing extra must be found before the output is touched.
            import gistgraph.batch.dask_workers  # noqa: F401

    def start(self, job: Job, clusters: int | None) -> AbstractContextManager[Workers]:
        if clusters == 0 or (not self.scheduler and 1 in (clusters, self.jobs)):
            return nullcontext(ThisProcess(job))
        from gistgraph.batch.processes import Processes, usable_cores

        if not self.scheduler:
            return closing(Processes(job, self.jobs, clusters))
        from gistgraph.batch.dask_workers import dask_workers

        count = self.jobs or usable_cores()
        return dask_workers(job, self.scheduler, min(count, clusters or count))


def run_batch(
    paths: Sequence[Path],
    out: Path | None,
    job: Job,
    engine: Engine,
    *,
    overwrite: bool = False,
    watch: Callable[[Tally, list[str]], None] = lambda tally, errors: None,
) -> Tally:
    """Write to `out`, or to stdout if None. `watch` is called once resumed, then after new rows with their errors."""
    shards = Shards.find(paths)
    require(out is None or not shards.holds(out), f"{out} is part of the input; give --out another name")
    total, digest = shards.survey()
    tally, lines = Tally(total), _at_least_one(shards)
    with open_output(out, job.describe() | {"input": digest}, overwrite) as output, closing(TaskReader()) as reader:
        for row in output.resume(lines):
            tally.rows = tally.resumed = tally.rows + 1
            tally.failed += "error" in row
            if row["id"] is not None:
                reader.claim(row["id"])
        watch(tally, [])
        rest, left = (lines, total - tally.rows) if total else _from_pipe(lines)
        with engine.start(job, left) as workers:
            for finished in in_order((reader.read(line) if line else None for line in rest), workers):
                rows = [(task.line, task.row(outcome)) for task, outcome in finished]
                output.append(rows)
                errors = [row["error"] for _, row in rows if "error" in row]
                tally.rows, tally.failed = tally.rows + len(rows), tally.failed + len(errors)
                _pass_on_warnings(finished)
                watch(tally, errors)
    return tally


def _at_least_one(shards: Shards) -> Iterator[Line]:
    lines = shards.lines()
    if first := next(lines, None):
        return chain([first], lines)
    raise InputError(f"{shards.paths[0]}{', ...' * (len(shards.paths) > 1)}: no clusters")


def _from_pipe(lines: Iterator[Line]) -> tuple[Iterator[Line | None], int | None]:
    """The lines and pauses, with their number if the pipe ends before it is worth starting workers."""
    rest = with_pauses(lines)
    first = list(islice(rest, 2))
    return chain(first, rest), len(first) if len(first) < 2 else None


def _pass_on_warnings(finished: list[tuple[Task, Outcome]]) -> None:
    for task, outcome in finished:
        for message in outcome.warnings:
            # With no registry, since `warn` would remember every message that it has shown.
            warnings.warn_explicit(f"cluster {task.id}: {message}", GistgraphWarning, __file__, 0)
