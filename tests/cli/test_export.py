import pytest
from typer.testing import CliRunner

from gistgraph.cli.main import app
from gistgraph.corpora.jsonl import read_clusters
from gistgraph.corpora.sample import Sample


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "clusters.jsonl"


def export(out, *arguments):
    return CliRunner().invoke(app, ["export", *map(str, arguments), "--out", str(out)])


@pytest.mark.parametrize(("asked", "split"), [("test", "test"), ("dev", "val"), ("validation", "val")])
def test_the_file_holds_the_split(out, asked, split):
    assert export(out, "sample", "--split", asked).exit_code == 0
    assert list(read_clusters(out)) == Sample().read(split) != []


@pytest.mark.parametrize("arguments", [["duc"], ["duc2004"], ["duc2004", "--split", "train"]])
def test_a_nist_set_is_found_by_its_split_or_its_name(out, tmp_path, arguments):
    for name in ["docs/d30001t/X1", "models/D30001.M.100.T.A"]:
        (path := tmp_path / "duc2004" / name).parent.mkdir(parents=True)
        path.write_text("<DOCNO>X1</DOCNO><TEXT>Words.</TEXT>")
    assert export(out, *arguments, "--root", tmp_path).exit_code == 0
    assert [cluster.id for cluster in read_clusters(out)] == ["d30001t"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["duck"], "unknown corpus 'duck'"),
        (["duc"], "--root"),
        (["tac", "--split", "train"], "no train split"),
        (["sample", "--split", "all"], 'unknown split "all"'),
    ],
)
def test_a_mistake_is_named_and_keeps_the_old_file(out, arguments, cause):
    out.parent.mkdir()
    out.write_text("old")
    assert cause in str(export(out, *arguments).exception)
    assert out.read_text() == "old"
