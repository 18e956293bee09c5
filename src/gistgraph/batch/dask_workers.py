"""Workers of a Dask cluster. Clusters and the model reach them over the network, so they need no shared files."""

import logging
import threading
import time
import uuid
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from gistgraph.batch.job import Job, Outcome
from gistgraph.batch.workers import Promise, Workers
from gistgraph.cluster import Cluster
from gistgraph.errors import GistgraphError, GistgraphWarning, MissingExtraError

try:
    import dask
    from distributed import Client, KilledWorker, Nanny, Scheduler, SpecCluster, Worker
except ImportError as error:
    raise MissingExtraError("dask") from error

_AHEAD_PER_THREAD = 8
_RECOUNT_SECONDS = 2.0
# Given any other host or none, Dask listens on all interfaces and finds its address with a socket towards 8.8.8.8.
_LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp"}
_LOCAL_SETTINGS = {
    "distributed.scheduler.allowed-failures": 1,
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
}
# Warnings are caught for a whole process, and the stemmer is not made for threads.
_ONE_AT_A_TIME = threading.Lock()


class DaskWorkers(Workers):
    tries_alone = 1  # The scheduler repeats each try itself.

    def __init__(self, job: Job, client: Client) -> None:
        self._client = client
        self._threads, self._counted = self._count_threads(), time.monotonic()
        if not self._threads:
            warnings.warn("the scheduler has no workers yet; waiting for one", GistgraphWarning, 2)
        # Scattered data would die with its worker, whereas the scheduler can run a task again.
        self._job = self._submit(_hold, job)

    @property
    def look_ahead(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            self._threads, self._counted = self._count_threads(), time.monotonic()
        return _AHEAD_PER_THREAD * max(self._threads, 1)

    def submit(self, cluster: Cluster) -> Promise:
        return self._submit(_summarize, self._job, cluster)

    def wait(self, promise: Promise) -> Outcome | None:
        with _plain_errors():
            try:
                return promise.result()
            except KilledWorker:
                return None

    def _submit(self, function: Any, *arguments: object) -> Any:
        key = f"gistgraph{function.__name__}-{uuid.uuid4().hex}"
        with _plain_errors():
            # Dask would run tasks that come close together in any order, and the oldest holds up the output.
            return self._client.submit(function, *arguments, key=key, fifo_timeout=0)

    def _count_threads(self) -> int:
        with _plain_errors():
            return sum(self._client.nthreads().values())


@contextmanager
def dask_workers(job: Job, scheduler: str, count: int) -> Iterator[DaskWorkers]:
    """The workers of the scheduler at an address, or for "local" `count` new ones on this machine."""
    with ExitStack() as stack:
        stack.enter_context(_without_logs())
        address = stack.enter_context(local_cluster(count)).scheduler_address if scheduler == "local" else scheduler
        try:
            client = stack.enter_context(Client(address, set_as_default=False))
        except (OSError, ValueError) as error:
            raise GistgraphError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        yield DaskWorkers(job, client)


class _NoHttp:
    """Even with its dashboard off, Dask serves status pages and a proxy over HTTP, and no setting stops it."""

    def start_http_server(self, *_: object, **__: object) -> None:
        pass


class _Scheduler(_NoHttp, Scheduler):
    pass


class _Worker(_NoHttp, Worker):
    pass


@contextmanager
def local_cluster(count: int) -> Iterator[SpecCluster]:
    """A scheduler and `count` workers that listen on 127.0.0.1 only. A nanny replaces a worker that dies."""
    scheduler = {"cls": _Scheduler, "options": {**_LOOPBACK, "port": 0, "dashboard": False}}
    # With a memory limit, Dask would pause for ever a worker whose libraries alone come near it.
    options = {**_LOOPBACK, "worker_class": _Worker, "nthreads": 1, "memory_limit": 0, "silence_logs": logging.CRITICAL}
    workers = {number: {"cls": Nanny, "options": options} for number in range(count)}
    with dask.config.set(_LOCAL_SETTINGS), SpecCluster(workers, scheduler) as cluster:
        yield cluster


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs tracebacks of what it recovers from, through many loggers that each set their own level."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except GistgraphError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
        advice = "check that the scheduler runs and that it and its workers have gistgraph; the same command resumes"
        raise GistgraphError(f"Dask failed ({cause}); {advice}") from error


def _hold(job: Job) -> Job:
    return job


def _summarize(job: Job, cluster: Cluster) -> Outcome:
    with _ONE_AT_A_TIME:
        return job.run(cluster)
