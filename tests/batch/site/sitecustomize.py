"""Loaded by every Python process that a batch test starts, workers included.

It refuses and records each socket that leaves the loopback, and gives some queries a power over the worker
that takes them: "die", "die once", "raise", and "wait" (until the file "go" appears).
"""

import os
import signal
import sys
import time
from pathlib import Path

NOTES = Path(os.environ["BATCH_TEST_NOTES"])


def note(name, line):
    with (NOTES / name).open("a") as file:
        file.write(f"{line}\n")


def keep_to_loopback(event, arguments):
    is_addressed = event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(arguments[1], tuple)
    if is_addressed and arguments[1][0] not in ("127.0.0.1", "::1"):
        note("strays", f"{event} {arguments[1]}")
        raise RuntimeError(f"{event} {arguments[1]} leaves the loopback")


def obey(query):
    note("workers", os.getpid())
    if query == "die" or (query == "die once" and not (NOTES / "died").exists()):
        note("died", os.getpid())
        os.kill(os.getpid(), signal.SIGKILL)
    if query == "wait":
        note("waiting", os.getpid())
        while not (NOTES / "go").exists():
            time.sleep(0.02)
    if query == "raise":
        raise ZeroDivisionError("on purpose")


class Meddler:
    """Wraps `Summarizer.summarize` on import, since importing it here would load NumPy before the command does."""

    def find_spec(self, name, path, target=None):
        if name != "gistgraph.summarizer":
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_wrap(module):
            execute(module)
            summarize = module.Summarizer.summarize

            def obedient(self, documents, query=None, **options):
                obey(query)
                return summarize(self, documents, query, **options)

            module.Summarizer.summarize = obedient

        spec.loader.exec_module = execute_and_wrap
        return spec


sys.addaudithook(keep_to_loopback)
sys.meta_path.insert(0, Meddler())
