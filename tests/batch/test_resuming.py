import json
import random

import pytest

from gistgraph import GistgraphError, Summarizer
from gistgraph.batch.job import Job, Options
from gistgraph.batch.run import Engine, run_batch

pytestmark = pytest.mark.filterwarnings("ignore:.*last line was unfinished")


def run(bench, model="lexrank", overwrite=False, **options):
    job = Job(Summarizer.load(model), Options(**options))
    return run_batch([bench.clusters], bench.out, job, Engine(jobs=1), overwrite=overwrite)


def replace(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.fixture
def progress(bench):
    return bench.folder / "out.jsonl.progress"


@pytest.fixture
def half_done(bench):
    """Two of four rows, and part of the third."""
    bench.write(4)
    run(bench)
    whole = bench.out.read_bytes()
    bench.out.write_bytes(whole[: whole.index(b'"c2"')])
    return whole


def test_a_crash_at_any_byte_loses_and_repeats_no_row(bench, progress):
    clusters = [bench.cluster(0), {"id": "bad"}, bench.cluster(1), bench.cluster(0), bench.cluster(2)]
    bench.clusters.write_text("\n".join(map(json.dumps, clusters)))
    run(bench)
    rows, seals, chance = bench.out.read_bytes(), progress.read_bytes(), random.Random(0)
    ends = [0] + [at + 1 for at, byte in enumerate(rows) if byte == 10]
    for cut in [*ends, *(end - 1 for end in ends[1:]), 3, *chance.sample(range(len(rows)), 20)]:
        kept = rows[:cut].count(b"\n")
        sealed = len(b"".join(seals.splitlines(keepends=True)[: kept + 1])) if cut else 0
        bench.out.write_bytes(rows[:cut] + b"\0" * chance.choice([0, 9]) * bool(cut))
        progress.write_bytes(seals[: chance.randint(sealed, len(seals))])
        tally = run(bench)
        assert (tally.resumed, tally.rows, tally.failed) == (kept, 5, 2)
        assert (bench.out.read_bytes(), progress.read_bytes()) == (rows, seals)


def test_finished_rows_are_not_summarized_again(bench, half_done, monkeypatch):
    seen, work = [], Job.run
    monkeypatch.setattr(Job, "run", lambda job, cluster: seen.append(cluster.id) or work(job, cluster))
    run(bench)
    run(bench)
    assert seen == ["c2", "c3"]


def test_another_spelling_of_the_same_batch_resumes(bench, half_done):
    replace(bench.clusters, b"\n", b"\r\n")
    bench.clusters = bench.clusters.rename(bench.folder / "moved.jsonl")
    assert run(bench, words=100).resumed == 2
    assert bench.out.read_bytes() == half_done


@pytest.mark.parametrize(
    ("settings", "edit", "cause"),
    [
        ({"model": "lead"}, None, "another model"),
        ({"words": 99}, None, "--words 100"),
        ({"sentences": 2}, None, "no --sentences"),
        ({"trim": "safe"}, None, "--trim 'none'"),
        ({"query": "river"}, None, "no --query"),
        ({"max_sentences": 9}, None, "--max-sentences 500000"),
        ({}, ("clusters.jsonl", b"Arden", b"Alton"), "other input"),
        ({}, ("clusters.jsonl", b"Derry", b"Dover"), "other input"),
        ({}, ("out.jsonl", b"Brill", b"Brest"), "has been changed"),
        ({}, ("out.jsonl", b'\n{"id": "c1"', b'\n\n{"id": "c1"'), "has been changed"),
        ({}, ("out.jsonl.progress", b'"version": "', b'"version": "9'), "made with gistgraph 9"),
        ({}, ("out.jsonl.progress", b'_batch": 1', b'_batch": 2'), "progress format 2"),
        ({}, ("out.jsonl.progress", b'"model"', b"model"), "not a sound progress file"),
    ],
)
def test_a_mismatch_is_named_and_changes_nothing(bench, half_done, progress, settings, edit, cause):
    if edit:
        replace(bench.folder / edit[0], *edit[1:])
    before = bench.out.read_bytes(), progress.read_bytes()
    with pytest.raises(GistgraphError, match=cause):
        run(bench, **settings)
    assert (bench.out.read_bytes(), progress.read_bytes()) == before


@pytest.mark.parametrize("has_progress", [False, True])
@pytest.mark.parametrize("notes", ["my notes", "my notes\n"])
def test_somebody_elses_file_is_replaced_only_on_request(bench, half_done, progress, has_progress, notes):
    bench.out.write_text(notes)
    if not has_progress:
        progress.unlink()
    with pytest.raises(GistgraphError, match="--overwrite"):
        run(bench)
    assert (bench.out.read_text(), progress.exists()) == (notes, has_progress)
    run(bench, overwrite=True)
    assert bench.out.read_bytes() == half_done


def test_deleting_the_output_starts_afresh(bench, half_done):
    bench.out.unlink()
    assert run(bench, words=20).resumed == 0
    assert run(bench, words=20).resumed == 4
