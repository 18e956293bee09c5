"""Timing two sides in turns, so that a change in the machine's load meets both."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

GISTGRAPH = str(Path(sys.executable).with_name("gistgraph"))


def in_turns(*sides, repeats):
    """The median seconds of each callable."""
    rounds = [[_seconds(side) for side in sides] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def whole_process(*command):
    """Seconds, and the peak memory in GB of the process or its largest child."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
