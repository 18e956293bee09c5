"""`gistgraph batch`: a summary for each cluster of a JSONL file."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gistgraph.cli.console import tell
from gistgraph.cli.options import MAX_SENTENCES, MaxSentences, Model, Query, Sentences, Trim, TrimMode, Words
from gistgraph.errors import GistgraphWarning, require

if TYPE_CHECKING:
    from gistgraph.batch.run import Tally

_STANDARD_STREAM = "-"
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_REDRAW_SECONDS = 0.1


def batch(
    clusters: Annotated[
        list[str], typer.Argument(metavar="CLUSTERS", help="JSONL files, folders of them, or - for standard input.")
    ],
    out: Annotated[
        Path,
        typer.Option("--out", "-o", dir_okay=False, readable=False, help="The JSONL file to write or to resume, or -."),
    ],
    query: Query = None,
    words: Words = None,
    sentences: Sentences = None,
    model: Model = "default",
    trim: Trim = TrimMode.NONE,
    max_sentences: MaxSentences = MAX_SENTENCES,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Worker processes.  [default: one a core]")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="local|ADDRESS", help="Run on Dask: a new local cluster, or a running one.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Discard what --out holds and start again.")] = False,
) -> None:
    """Summarize each cluster of a JSONL file.

    The same command resumes after an interruption. --query serves the clusters that have none.
    """
    require(words is None or sentences is None, "give --words or --sentences, not both")
    require(all(clusters), "a path is empty")
    paths = [Path("/dev/stdin" if path == _STANDARD_STREAM else path) for path in clusters]
    target = None if str(out) == _STANDARD_STREAM else out.expanduser()
    # The cores go to the workers, and sums come out the same however many there are. NumPy reads these on import.
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    with _resumable(), warnings.catch_warnings(), _progress() as watch:
        from gistgraph.batch.job import Job, Options
        from gistgraph.batch.run import Engine, run_batch
        from gistgraph.summarizer import Summarizer

        warnings.simplefilter("ignore")
        warnings.simplefilter("always", GistgraphWarning)
        engine = Engine(jobs=jobs, scheduler=scheduler)
        options = Options(query=query, words=words, sentences=sentences, trim=trim.value, max_sentences=max_sentences)
        tally = run_batch(paths, target, Job(Summarizer.load(model), options), engine, overwrite=overwrite, watch=watch)
    tell(_report(tally, str(target or "stdout")))
    if tally.failed:
        raise typer.Exit(1)


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        tell("interrupted; the same command, without --overwrite, resumes")
        raise typer.Exit(130) from None


@contextmanager
def _progress() -> Iterator[Callable[["Tally", list[str]], None]]:
    bar = _Bar() if sys.stderr.isatty() else None

    def watch(tally: "Tally", errors: list[str]) -> None:
        if 0 < tally.rows == tally.resumed != tally.total:
            tell(f"resuming after row {tally.resumed}")
        for error in errors:
            tell(f"error: {error}")
        if bar:
            bar.show(tally)

    try:
        yield watch
    finally:
        if bar:
            bar.close()


class _Bar:
    def __init__(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = BarColumn(), MofNCompleteColumn(), "clusters", TimeRemainingColumn(), "{task.description}"
        # Rich would redraw from a thread, and a process with threads cannot fork its workers.
        self._progress = Progress(
            *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._drawn = 0.0

    def show(self, tally: "Tally") -> None:
        if not self._progress.task_ids:
            self._progress.add_task("", total=tally.total, completed=tally.rows)
            self._progress.start()
        failed = f"{tally.failed} failed" if tally.failed else ""
        self._progress.update(self._progress.task_ids[0], completed=tally.rows, description=failed)
        if time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self._progress.refresh()
            self._drawn = time.monotonic()

    def close(self) -> None:
        if self._progress.task_ids:
            self._progress.stop()


def _report(tally: "Tally", out: str) -> str:
    failures = f'; {tally.failed} failed (see the rows with "error")' if tally.failed else ""
    if tally.rows == tally.resumed:
        return f"{out} is already complete, with {_rows(tally.rows)}{failures}"
    earlier = f", after {tally.resumed} from an earlier run" if tally.resumed else ""
    return f"wrote {_rows(tally.rows - tally.resumed)} to {out}{earlier}{failures}"


def _rows(count: int) -> str:
    return f"{count} row{'s' * (count != 1)}"
