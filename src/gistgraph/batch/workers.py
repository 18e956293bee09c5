"""What every engine offers, and the loop that keeps it busy and puts its outcomes in order."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol

from gistgraph.batch.job import TRIAL, Job, Outcome
from gistgraph.batch.tasks import Task
from gistgraph.cluster import Cluster
from gistgraph.errors import GistgraphError

_DEADLY = Outcome(error="the worker died each time it took this cluster, perhaps for lack of memory")


class Promise(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Outcome: ...


class Workers(ABC):
    tries_alone = 2
    """How often a lost cluster is submitted again before it takes the blame."""

    @property
    @abstractmethod
    def look_ahead(self) -> int:
        """How many clusters may be read and not yet written."""

    @abstractmethod
    def submit(self, cluster: Cluster) -> Promise: ...

    def wait(self, promise: Promise) -> Outcome | None:
        """None if a worker's death took the outcome with it."""
        return promise.result()


@dataclass(frozen=True)
class ThisProcess(Workers):
    job: Job

    @property
    def look_ahead(self) -> int:
        return 1

    def submit(self, cluster: Cluster) -> Promise:
        return _kept(self.job.run(cluster))


def in_order(tasks: Iterable[Task | None], workers: Workers) -> Iterator[list[tuple[Task, Outcome]]]:
    """Runs of finished tasks, in the order given. None in `tasks` is a pause in the input."""
    pending: deque[tuple[Task, Promise]] = deque()
    for task in tasks:
        if task:
            pending.append((task, workers.submit(task.cluster) if task.cluster else _kept(Outcome(error=task.error))))
        while pending and (len(pending) >= workers.look_ahead or pending[0][1].done()):
            yield from _collect(pending, workers)
    while pending:
        yield from _collect(pending, workers)


def _collect(pending: deque[tuple[Task, Promise]], workers: Workers) -> Iterator[list[tuple[Task, Outcome]]]:
    """Wait for the oldest task, and take with it those behind it that are ready."""
    finished = []
    while pending and (outcome := workers.wait(pending[0][1])):
        finished.append((pending.popleft()[0], outcome))
        if not (pending and pending[0][1].done()):
            yield finished
            return
    if finished:
        yield finished
    # A worker has died. Only by running the lost clusters alone can one that kills be told from its neighbours.
    settled = [(task, workers.wait(promise)) for task, promise in pending]
    pending.clear()
    for task, outcome in settled:
        yield [(task, outcome or _alone(task, workers))]


def _alone(task: Task, workers: Workers) -> Outcome:
    assert task.cluster is not None
    if outcome := _try(task.cluster, workers):
        return outcome
    if not _try(TRIAL, workers):
        raise GistgraphError("the workers die whatever they are given; the same command resumes, or try --jobs 1")
    return _DEADLY


def _try(cluster: Cluster, workers: Workers) -> Outcome | None:
    return next(filter(None, (workers.wait(workers.submit(cluster)) for _ in range(workers.tries_alone))), None)


def _kept(outcome: Outcome) -> Promise:
    promise: Future[Outcome] = Future()
    promise.set_result(outcome)
    return promise
