import json

import pytest
from typer.testing import CliRunner

from gistgraph.cli.main import app
from gistgraph.errors import GistgraphWarning


@pytest.fixture
def score(tmp_path):
    clusters, summaries = tmp_path / "clusters.jsonl", tmp_path / "summaries.jsonl"
    clusters.write_text('{"id": 1, "references": ["a b c d"]}\n{"id": "x", "references": ["e f"]}\n')

    def run(*options, rows=({"id": "x", "summary": "e f"}, {"id": "1", "summary": "a b"})):
        summaries.write_text("\n".join(map(json.dumps, rows)))
        return CliRunner().invoke(app, ["score", str(clusters), str(summaries), *options])

    return run


@pytest.mark.parametrize(
    ("options", "recall"), [([], 75), (["--words", "2"], 100), (["--words", "0"], 75), (["--bytes", "5"], 250 / 3)]
)
def test_summaries_are_matched_by_id_and_cut(score, options, recall):
    report = json.loads(score("--format", "json", *options).stdout)
    assert report["ROUGE-1"]["recall"] == pytest.approx(recall)
    assert report["rouge-score"]["rouge1"] == pytest.approx(250 / 3)


def test_the_table_shows_scores_comparison_and_signature(score, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "1.txt").write_text("a")
    (other / "x.txt").write_text("z")
    lines = score("--against", str(other), "--jackknife").stdout.splitlines()
    assert lines[1].split() == ["ROUGE-1", "75.00", "50.00", "-", "100.00", "100.00", "83.33"]
    assert lines[4] == "ROUGE-1 recall against the other's 12.50: +62.50, p = 0.5"
    assert "references:jackknife" in lines[-1]


def test_a_failed_cluster_cannot_be_skipped(score):
    result = score(rows=[{"id": 1, "summary": "a"}, {"id": "x", "error": "no text"}])
    assert "no summary for 1 of 2 clusters (x)" in str(result.exception)


def test_summaries_of_unknown_clusters_are_pointed_out(score):
    with pytest.warns(GistgraphWarning, match="1 of the summaries"):
        assert score(rows=[{"id": name, "summary": "a"} for name in "1xy"]).exit_code == 0


def test_two_limits_are_refused(score):
    assert "not both" in str(score("--words", "5", "--bytes", "5").exception)
