import json
import sys
import tracemalloc
from concurrent.futures import Future

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistgraph import GistgraphError, GistgraphWarning, Summarizer
from gistgraph.batch.job import TRIAL, Job, Options, Outcome
from gistgraph.batch.run import Engine, run_batch
from gistgraph.batch.tasks import Task
from gistgraph.batch.workers import Workers, in_order
from gistgraph.cluster import Cluster
from gistgraph.corpora.jsonl import read_summaries
from gistgraph.errors import MissingExtraError


def run(bench, paths=None, out=None, **options):
    job = Job(Summarizer.load("lexrank"), Options(**options))
    return run_batch(paths or [bench.clusters], out or bench.out, job, Engine(jobs=1))


def test_rows_are_the_apis_summaries_in_the_order_of_the_input(bench):
    clusters = bench.write(5)
    run(bench, words=20)
    assert bench.rows() == bench.expected(clusters, words=20)


def test_options_reach_the_summarizer_and_a_clusters_own_query_wins(bench, monkeypatch):
    bench.write(2, {1: "shelter"})
    seen, summarize = [], Summarizer.summarize
    monkeypatch.setattr(Summarizer, "summarize", lambda *given, **named: seen.append(named) or summarize(*given))
    run(bench, query="bridge", sentences=1, trim="safe", max_sentences=9)
    options = {"words": None, "sentences": 1, "trim": "safe", "max_sentences": 9}
    assert seen == [{"query": "bridge", **options}, {"query": "shelter", **options}]


def test_every_warning_names_its_cluster(bench):
    bench.write(3, {0: "zebra", 2: "zebra"})
    with pytest.warns(GistgraphWarning) as caught:
        run(bench)
    assert [str(warning.message).partition(":")[0] for warning in caught] == ["cluster c0", "cluster c2"]


def test_references_reach_no_worker_and_spoil_no_cluster(bench, monkeypatch):
    seen, work = [], Job.run
    monkeypatch.setattr(Job, "run", lambda job, cluster: seen.append(cluster) or work(job, cluster))
    bench.clusters.write_text("\n".join(json.dumps(bench.cluster(n, references=r)) for n, r in enumerate([["A."], 3])))
    assert run(bench).failed == 0
    assert [cluster.references for cluster in seen] == [(), ()]


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        (b'{"id": "x", "docu', None, "not valid JSON"),
        (b'{"id": "\xe9", "documents": ["A."]}', None, "not UTF-8"),
        (b'{"documents": ["A."]}', None, '"id" is missing'),
        (b'{"id": "7", "documents": ["A."]}', None, '"id" 7 is used by an earlier line'),
        (b'{"id": 8, "documents": []}', 8, '"documents" is missing or empty'),
        (b'{"id": "\\ud800", "documents": [" "]}', "\ud800", "no sentences"),
    ],
)
def test_a_bad_line_gets_a_row_and_the_batch_goes_on(bench, line, name, cause):
    first, last = (json.dumps(bench.cluster(0, id=name)).encode() for name in (7, "last"))
    bench.clusters.write_bytes(b"\n".join([first, b"", line, last]))
    assert run(bench).failed == 1
    before, bad, after = bench.rows()
    assert (before["id"], bad["id"], bad["line"], bad["summary"], after["id"]) == (7, name, 3, None, "last")
    assert "clusters.jsonl, line 3" in bad["error"] and cause in bad["error"]
    assert read_summaries(bench.out) == {"7": before["summary"], "last": after["summary"]}


def test_a_first_line_cut_short_is_not_taken_for_indented_json(bench):
    bench.clusters.write_text("{\n" + json.dumps(bench.cluster(0)))
    run(bench)
    assert [row["id"] for row in bench.rows()] == [None, "c0"]


def test_a_folder_is_its_shards_by_name_without_the_output(bench):
    clusters = [bench.cluster(n) for n in range(3)]
    for name, cluster in zip(["b.jsonl", "a.JSONL", "c.txt"], clusters, strict=True):
        (bench.folder / name).write_text(json.dumps(cluster))
    (bench.folder / "._a.jsonl").write_bytes(b"\0\5")
    assert [run(bench, [bench.folder]).resumed for _ in range(2)] == [0, 2]
    assert bench.rows() == bench.expected([clusters[1], clusters[0]])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "no clusters"),
        ("{}".encode("utf-16"), "UTF-16"),
        (None, "no such file"),
        *((json.dumps(value, indent=1).encode(), "spread over lines") for value in ({"id": 1}, [{"id": 1}])),
    ],
)
def test_unusable_input_writes_nothing(bench, data, cause):
    if data:
        bench.clusters.write_bytes(data)
    with pytest.raises(GistgraphError, match=cause):
        run(bench)
    assert not bench.out.exists()


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_the_input_cannot_be_the_output(bench, link):
    bench.write(1)
    getattr(bench.out, link)(bench.clusters)
    with pytest.raises(GistgraphError, match="part of the input"):
        run(bench)


def test_a_broken_installation_stops_the_batch_and_blames_no_cluster(bench, monkeypatch):
    bench.write(2)
    monkeypatch.setattr(Summarizer, "summarize", lambda *_, **__: __import__("absent_library"))
    with pytest.raises(ImportError):
        run(bench)
    assert bench.rows() == []


def test_dask_is_an_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "gistgraph.batch.dask_workers", raising=False)
    with pytest.raises(MissingExtraError, match="dask"):
        Engine(scheduler="local")


def test_ten_times_the_clusters_take_no_more_memory(bench, monkeypatch):
    monkeypatch.setattr(Job, "run", lambda job, cluster: Outcome(error="skipped"))
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    peaks = []
    for count in (2001, 200, 2000):  # The first fills the interpreter's own caches.
        bench.write(count)
        tracemalloc.start()
        run(bench, out=bench.folder / f"{count}.out")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 50_000


class Mortal(Workers):
    """Finishes only when waited for, and always loses the clusters named in `deadly`."""

    look_ahead = 3

    def __init__(self, deadly):
        self.deadly = deadly

    def submit(self, cluster):
        promise = Future()
        promise.name = cluster.id
        return promise

    def wait(self, promise):
        return None if promise.name in self.deadly else Outcome(warnings=(promise.name,))


@given(st.lists(st.booleans(), max_size=12))
def test_deaths_keep_the_order_and_the_bound_on_look_ahead(deaths):
    read, written = [], []
    tasks = (read.append(n) or Task(None, n, Cluster(str(n), ())) for n in range(len(deaths)))
    for finished in in_order(tasks, Mortal({str(n) for n, dies in enumerate(deaths) if dies})):
        assert len(read) - len(written) <= 3
        written += [(task.id, outcome.warnings) for task, outcome in finished]
    assert written == [(n, () if dies else (str(n),)) for n, dies in enumerate(deaths)]


def test_workers_that_die_of_anything_blame_no_cluster():
    with pytest.raises(GistgraphError, match="whatever they are given"):
        next(in_order([Task(None, "a", Cluster("a", ()))], Mortal({"a", TRIAL.id})))


def test_a_worker_with_another_version_refuses_the_job():
    with pytest.raises(GistgraphError, match=r"install 0\.0\.1 on every worker"):
        Job(Summarizer.load("lexrank"), Options(), "0.0.1").run(TRIAL)
