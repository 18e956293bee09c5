"""Workers that are processes on this machine."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection

from gistgraph.batch.job import TRIAL, Job, Outcome
from gistgraph.batch.workers import Promise, Workers
from gistgraph.cluster import Cluster

# Enough that one long cluster does not leave the other workers idle.
_AHEAD_PER_WORKER = 8
# Each worker takes its own share of the GPU's memory.
_MOST_ON_A_GPU = 4

_job: Job


class Processes(Workers):
    def __init__(self, job: Job, count: int | None, clusters: int | None) -> None:
        """`count` workers, or one for each core, but no more than there are `clusters`."""
        job.run(TRIAL)  # Forked workers inherit what this loads.
        count = count or (min(usable_cores(), _MOST_ON_A_GPU) if _holds_gpu() else usable_cores())
        self._job, self._count = job, min(count, clusters or count)
        self._start()

    @property
    def look_ahead(self) -> int:
        return _AHEAD_PER_WORKER * self._count

    def submit(self, cluster: Cluster) -> Promise:
        try:
            return self._pool.submit(_work, cluster)
        except BrokenProcessPool:
            self.close()
            self._start()
            return self._pool.submit(_work, cluster)

    def wait(self, promise: Promise) -> Outcome | None:
        with suppress(BrokenProcessPool):
            return promise.result()
        return None

    def close(self) -> None:
        """End the workers at once, even in the middle of a cluster."""
        for end in self._lifeline:
            end.close()
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> None:
        context = multiprocessing.get_context("fork" if _may_fork() else "spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, context, _begin, (self._job, *self._lifeline))


def usable_cores() -> int:
    from joblib import cpu_count  # Unlike the standard library's, it heeds a container's quota.

    return cpu_count()


def _holds_gpu() -> bool:
    return "torch" in sys.modules and sys.modules["torch"].cuda.is_initialized()


def _may_fork() -> bool:
    """Threads, OpenMP's among them, CUDA and macOS's system libraries do not survive a fork."""
    torch_threads = sys.modules["torch"].get_num_threads() if "torch" in sys.modules else 1
    return sys.platform == "linux" and threading.active_count() == torch_threads == 1 and not _holds_gpu()


def _begin(job: Job, watched: Connection, parents_end: Connection) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    threading.Thread(target=_end_with, args=[watched], daemon=True).start()
    gc.freeze()  # Or each collection would walk, and so copy, the lexicons shared with the parent.


def _end_with(lifeline: Connection) -> None:
    """The system closes the other end however the parent dies."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


def _work(cluster: Cluster) -> Outcome:
    return _job.run(cluster)
