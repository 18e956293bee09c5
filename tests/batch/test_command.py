"""The real command, in processes of its own."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

HEAVY = ("torch", "pytorch_lightning", "hydra", "wandb", "torch_geometric", "dask", "distributed")


@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_an_interrupted_batch_leaves_no_worker_and_resumes(bench, stop):
    clusters = bench.write(30, {4: "wait"})
    process = bench.start("--jobs", "2")
    bench.until(lambda: len(bench.rows()) == 4 and bench.notes("waiting"))
    if stop == "kill":
        process.kill()
        assert bench.finish(process)[0] == -signal.SIGKILL
    else:
        os.killpg(process.pid, signal.SIGINT)
        assert bench.finish(process) == (130, "interrupted; the same command, without --overwrite, resumes\n")
    (bench.folder / "go").touch()
    status, messages = bench.run("--jobs", "3")
    assert status == 0 and "wrote 26 rows to out.jsonl, after 4" in messages
    assert bench.rows() == bench.expected(clusters)


def test_a_second_batch_cannot_share_the_output(bench):
    clusters = bench.write(3, {1: "wait"})
    first = bench.start("--jobs", "1")
    bench.until(lambda: bench.notes("waiting"))
    assert bench.run("--overwrite") == (1, "error: out.jsonl: another batch is writing to it\n")
    (bench.folder / "go").touch()
    assert bench.finish(first)[0] == 0
    assert bench.rows() == bench.expected(clusters)


def test_only_the_cluster_that_kills_or_raises_fails_and_a_rerun_still_says_so(bench):
    clusters = bench.write(40, {2: "die once", 25: "die", 30: "raise"})
    status, messages = bench.run("--jobs", "2")
    assert status == 1 and "line 26: the worker died" in messages and "line 31: unexpected ZeroDivision" in messages
    assert [row["id"] for row in bench.rows()] == [cluster["id"] for cluster in clusters]
    assert [row for row in bench.rows() if "error" not in row] == bench.expected(
        [cluster for cluster in clusters if cluster["id"] not in ("c25", "c30")]
    )
    status, messages = bench.run()
    assert status == 1 and "already complete, with 40 rows; 2 failed" in messages


def test_a_pipe_streams_and_resumes_only_with_the_same_lines(bench):
    clusters = bench.write(5)
    lines = bench.clusters.read_text().splitlines(keepends=True)

    def feed(lines):
        process = bench.start("--jobs", "2", source="-", stdin=subprocess.PIPE)
        process.stdin.writelines(lines)
        process.stdin.flush()
        return process

    process = feed(lines[:3])
    bench.until(lambda: len(bench.rows()) == 3)
    process.kill()
    bench.finish(process)
    assert "line 2 differs" in bench.finish(feed(lines[::2]))[1]
    assert "this is shorter" in bench.finish(feed(lines[:2]))[1]
    assert bench.finish(feed(lines[:4]))[0] == bench.run()[0] == 0
    assert bench.rows() == bench.expected(clusters)


@pytest.mark.parametrize("count", [1, 4])
def test_the_default_model_imports_no_heavy_library_and_one_cluster_starts_no_worker(bench, count):
    clusters = bench.write(count)
    for name in HEAVY:
        (bench.folder / f"{name}.py").write_text("raise SystemExit(__name__)")
    code = "import gistgraph.cli.main as m; m.main()"
    process = bench.spawn(code, "batch", "clusters.jsonl", "--out", "-", "--jobs", "2", stdout=subprocess.PIPE)
    rows = process.communicate(timeout=180)[0].splitlines()
    assert list(map(json.loads, rows)) == bench.expected(clusters, "default")
    assert (set(bench.notes("workers")) == {str(process.pid)}) == (count == 1)


def test_a_torch_model_gives_the_same_sentences_in_workers(bench):
    clusters = bench.write(3)
    assert bench.run("--model", "two_layer", "--words", "25", "--jobs", "2")[0] == 0
    assert [row["summary"] for row in bench.rows()] == [r["summary"] for r in bench.expected(clusters, "two_layer", 25)]


@pytest.mark.skipif(sys.platform != "linux", reason="reads a terminal after its last writer has gone")
def test_a_terminal_shows_progress(bench):
    bench.write(7)
    screen, terminal = pty.openpty()
    process = bench.start(stderr=terminal, env=bench.environment | {"TERM": "xterm", "NO_COLOR": "1"})
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", 0) as file:
        while more := file.read(4096):
            shown += more
    assert process.wait() == 0
    assert b"0/7" in shown and b"7/7" in shown and b"wrote 7 rows" in shown
