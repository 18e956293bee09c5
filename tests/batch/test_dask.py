"""Real Dask clusters on the loopback. The `bench` fixture fails a test in which any process tries to leave it."""

import json
import os
import signal
import socket
import subprocess

import pytest

from gistgraph.recipe import Recipe

pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

SERVE = """
from gistgraph.batch.dask_workers import local_cluster
with local_cluster(1) as cluster:
    print(cluster.scheduler_address, flush=True)
    input()
"""


def listeners(process):
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    return [link.laddr for member in family for link in member.net_connections() if link.status == "LISTEN"]


def test_a_local_cluster_serves_no_http_and_survives_a_killed_worker(bench):
    clusters = bench.write(40, {20: "wait"})
    (shards := bench.folder / "shards").mkdir()
    for number in range(4):
        (shards / f"{number}.jsonl").write_text("\n".join(map(json.dumps, clusters[10 * number : 10 * number + 10])))
    process = bench.start("--scheduler", "local", "--jobs", "2", source="shards")
    bench.until(lambda: bench.notes("waiting"))
    # One port each for the scheduler, the two nannies and their workers.
    assert [address.ip for address in listeners(process)] == ["127.0.0.1"] * 5
    os.kill(int(bench.notes("waiting")[0]), signal.SIGKILL)
    bench.until(lambda: len(bench.notes("waiting")) == 2)
    (bench.folder / "go").touch()
    status, messages = bench.finish(process)
    assert (status, len(messages.splitlines())) == (0, 2) and "warning: cluster c20" in messages
    assert bench.rows() == bench.expected(clusters)


def test_remote_workers_need_no_files_and_a_lost_scheduler_loses_no_row(bench):
    clusters = bench.write(9, {1: "die once", 5: "wait"})
    Recipe.named("lead").save(bench.folder / "model")
    (elsewhere := bench.folder / "elsewhere").mkdir()
    server = bench.spawn(SERVE, cwd=elsewhere, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process = bench.start("--scheduler", server.stdout.readline().strip(), "--model", "model", "--words", "20")
    bench.until(lambda: bench.notes("waiting"))
    assert bench.notes("died") and str(process.pid) not in bench.notes("workers")
    server.kill()
    status, messages = bench.finish(process)
    assert status == 1 and "the same command resumes" in messages
    (bench.folder / "go").touch()
    assert bench.run("--model", "model", "--words", "20")[0] == 0
    assert bench.rows() == bench.expected(clusters, "lead", 20)


def test_a_cluster_that_kills_every_worker_fails_alone(bench):
    clusters = bench.write(4, {1: "die"})
    status, messages = bench.run("--scheduler", "local", "--jobs", "2")
    assert status == 1 and "line 2: the worker died" in messages
    assert [row for row in bench.rows() if row["id"] != "c1"] == bench.expected([clusters[0], *clusters[2:]])


def test_ctrl_c_ends_a_local_cluster_in_the_middle_of_a_task(bench):
    bench.write(3, {1: "wait"})
    process = bench.start("--scheduler", "local", "--jobs", "1")
    bench.until(lambda: bench.notes("waiting"))
    os.killpg(process.pid, signal.SIGINT)
    assert bench.finish(process) == (130, "interrupted; the same command, without --overwrite, resumes\n")


def test_an_absent_scheduler_is_one_line(bench):
    bench.write(2)
    bench.environment["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "0.2s"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, messages = bench.run("--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert (status, messages.count("\n")) == (1, 1) and "cannot reach a Dask scheduler" in messages
