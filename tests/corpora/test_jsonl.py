import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.jsonl import (
    Jsonl,
    format_cluster,
    numbered_lines,
    parse_cluster,
    read_clusters,
    read_summaries,
    read_summary_folder,
)
from gistgraph.errors import InputError, SettingsError

LINE = '{"id": 7, "documents": ["Café\u2028bar.", {"id": 0, "text": "Tea.", "date": "2024-03-31"}], "query": null}'
CLUSTER = Cluster("7", (Document("1", "Café\u2028bar."), Document("0", "Tea.", "2024-03-31")))

words = st.text(min_size=1).filter(str.strip)
documents = st.builds(Document, st.text(), st.text(), st.none() | st.dates().map(str), st.just(()), st.just(()))
clusters = st.builds(
    Cluster, st.text(), st.lists(documents, min_size=1).map(tuple), st.none() | words, st.lists(words).map(tuple)
)
keys = st.sampled_from(["id", "documents", "text", "date", "query", "references"])
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=3), lambda v: st.lists(v) | st.dictionaries(keys, v)
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "news.jsonl"


@given(clusters)
def test_a_written_cluster_reads_back(cluster):
    (line,) = format_cluster(cluster).splitlines()
    assert parse_cluster(line, "here") == cluster


@given(keys, values)
def test_any_value_gives_a_cluster_or_a_message(key, value):
    try:
        cluster = parse_cluster(json.dumps({"id": "a", "documents": ["b"], key: value}), "here")
    except InputError as error:
        assert str(error).startswith("here") and key in str(error)
    else:
        assert all(isinstance(document.text, str) for document in cluster.documents)


@pytest.mark.parametrize("form", ["{}", "\ufeff{}\r\n", "\n \n{}\n\n", "\r{}\r"])
def test_marks_line_ends_and_blank_lines_change_nothing(path, form):
    path.write_bytes(form.format(LINE).encode())
    assert list(read_clusters(path)) == [CLUSTER]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_another_encoding_is_named_as_the_cause(path, encoding):
    path.write_bytes(LINE.encode(encoding, "ignore"))
    with pytest.raises(InputError, match=r"news\.jsonl.*save (it|the file) as UTF-8"):
        list(read_clusters(path))


def test_an_undecodable_line_does_not_stop_the_stream(path):
    path.write_bytes(b'{"id": "\xe9"}\n\n' + LINE.encode())
    (first, _), (last, line) = numbered_lines(path)
    assert (first, last, parse_cluster(line, "here")) == (1, 3, CLUSTER)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 1,', "not valid JSON"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
        ("[]", "not a list"),
        ('{"documents": ["a"]}', '"id" is missing'),
        ('{"id": true, "documents": ["a"]}', '"id" must be'),
        ('{"id": 1, "documents": []}', '"documents" is missing or empty'),
        ('{"id": 1, "documents": "a"}', '"documents" must be a list'),
        ('{"id": 1, "documents": ["a", {"body": "b"}]}', 'item 2 of "documents": "text" is missing'),
        ('{"id": 1, "documents": [{"text": "b", "date": "01/02/2024"}]}', '"date" must be'),
        ('{"id": "7", "documents": ["a"]}', "used by an earlier line"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(path, line, cause):
    path.write_text(f"{LINE}\n\n{line}\n", "utf-8")
    stream = read_clusters(path)
    assert next(stream) == CLUSTER
    with pytest.raises(InputError, match=rf"news\.jsonl, line 3.*{cause}"):
        next(stream)


def test_the_corpus_has_only_the_splits_that_it_was_given(path):
    path.write_text(LINE, "utf-8")
    assert (Jsonl(test=str(path)).read("test"), Jsonl(test=str(path)).read("train")) == ([CLUSTER], [])
    with pytest.raises(SettingsError, match=r"data\.test"):
        Jsonl().read("test")
    with pytest.raises(InputError, match="absent: No such file"):
        Jsonl(test="absent").read("test")


def test_failed_clusters_have_no_summary(path):
    path.write_text('{"id": 1, "summary": ""}\n{"id": 2, "error": "empty"}\n{"id": 3, "summary": "a", "error": null}')
    assert read_summaries(path) == {"1": "", "3": "a"}


def test_summary_files_are_found_by_id_or_by_nists_number(tmp_path):
    for name in ["a.txt", "a.1.txt", "ab", "D0601.M.250.A.24", "twice.txt", "twice.md"]:
        (tmp_path / name).write_text(f"{name}\n")
    expected = {"a": "a.txt", "a.1": "a.1.txt", "ab": "ab", "D0601A": "D0601.M.250.A.24"}
    assert read_summary_folder(tmp_path, [*expected, "absent", "D0602B"]) == expected
    with pytest.raises(InputError, match=r"both twice\.md and twice\.txt"):
        read_summary_folder(tmp_path, ["twice"])
