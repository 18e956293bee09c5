import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from gistgraph.catalog import GRAPHS, RANKERS, TOPICS
from gistgraph.cli.main import app
from gistgraph.errors import GistgraphError, GistgraphWarning
from gistgraph.reports.experiments.comparison import compare
from gistgraph.reports.experiments.published import Published


def report(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)], catch_exceptions=False).stdout


def records(*arguments):
    return list(csv.DictReader(io.StringIO(report(*arguments, "--format", "csv"))))


def names(*sources):
    return [row.name for row in compare(sources)[0].rows]


def test_seeds_share_a_row_with_their_mean_and_deviation(write_run):
    for seed, scores in enumerate([(10, 30), (20, 24), (30, 18)]):
        write_run(f"sweep/deep/{seed}", scores, f"seed={seed}")
    # The seeds' means are 20, 22 and 24, and the clusters' means 20 and 24.
    assert "| 3     | 22.00 ± 2.00 (20.0–24.0) | 11.00 ± 1.00 (10.0–12.0) |" in report("sweep")


def test_the_paired_test_matches_clusters_by_id(write_run):
    write_run("a", [10, 50, 20, 70, 30])
    file = write_run("b", [11, 51, 21, 71, 31], model="two_layer") / "metrics.json"
    metrics = json.loads(file.read_text())
    metrics["test"]["per_cluster"] = dict(reversed(metrics["test"]["per_cluster"].items()))
    file.write_text(json.dumps(metrics))
    for base in ("lexrank", "a"):
        first, second = records("a", "b", "--against", base)
        assert first["ROUGE-1 p"] == ""
        assert float(second["ROUGE-1 p"]) == pytest.approx(2 / 2**5, abs=0.004)


def test_a_repeated_run_counts_once(write_run):
    write_run("old", [10]), write_run("new", [20])
    os.utime("old/metrics.json", (0, 0))
    with pytest.warns(GistgraphWarning, match="old is left out"):
        (row,) = records("new", "old", Path("new").resolve())
    assert (row["seeds"], row["ROUGE-1"], row["ROUGE-1 deviation"]) == ("1", "20.0", "")


@pytest.mark.parametrize(
    ("scores", "override"), [([1, 2], "data.words=9"), ([1, 2], "jackknife=true"), ([1, 2], "data.test=x"), ([1], "")]
)
def test_other_data_or_rouge_settings_make_another_table(write_run, scores, override):
    write_run("a", [3, 4]), write_run("b", scores, "seed=1", *override.split())
    with pytest.warns(GistgraphWarning, match="2 tables"):
        assert report(".").count("Signature: ") == 2


def test_runs_that_are_left_out_are_named(write_run):
    write_run("done", [1]), write_run("tuning", [1], split="val")
    (write_run("stopped", [1]) / "metrics.json").unlink()
    write_run("done/wandb/run/files", [9])
    with pytest.warns(GistgraphWarning) as caught:
        assert [row["ROUGE-1"] for row in records(".")] == ["1.0"]
    assert [str(warning.message).split(": ")[1] for warning in caught] == ["stopped", "tuning"]


def test_rows_are_named_by_what_differs(write_run):
    write_run("r/0", [1], "topics.k=2", "topics.burn_in=5", model="two_layer")
    write_run("r/1", [1], "topics.k=4", "topics.burn_in=5", "experiment=[li2014,sweep_k]", model="two_layer")
    write_run("r/10", [1], "model.threshold=0.1"), write_run("r/2", [1])
    assert names("r") == [
        "two_layer topics.k=2",
        "two_layer li2014 topics.k=4",
        "lexrank",
        "lexrank model.threshold=0.1",
    ]
    assert names("K=2=r/0", "Ours=r/10", "Ours=r/2") == ["K=2", "Ours model.threshold=0.1", "Ours"]


def test_a_default_that_has_changed_still_tells_rows_apart(write_run):
    write_run("a", [1])
    file = write_run("b", [1]) / "config.yaml"
    file.write_text(file.read_text().replace("0.85", "0.5"))
    assert names(".") == ["lexrank model.damping=0.85", "lexrank model.damping=0.5"]


def test_loaded_models_share_a_row_only_if_they_were_trained_alike(write_run):
    for name, seed, rate in [("a", 0, 0.1), ("b", 1, 0.1), ("c", 2, 0.5)]:
        write_run(f"trained/{name}", [1], f"seed={seed}", f"trainer.learning_rate={rate}")
        write_run(f"loaded/{name}", [2], f"seed={seed}", f"load=trained/{name}/model")
    assert [(row["system"][-3:], row["seeds"]) for row in records("loaded")] == [("0.1", "2"), ("0.5", "1")]


@pytest.mark.parametrize("split", ["val", "test"])
def test_the_best_row_is_named_on_validation_only_and_is_never_the_oracle(write_run, split):
    for name, score, model in [("a", 1, "lexrank"), ("b", 2, "two_layer"), ("c", 3, "oracle")]:
        write_run(name, [score], f"select.overfill={name == 'a'}", model=model, split=split)
    text = report(".")
    assert ("Best on validation by ROUGE-2: two_layer\n" in text) == ("Best" in text) == (split == "val")
    assert [line.split("|")[1].strip() for line in text.splitlines()[4:7]] == ["lexrank †", "two_layer", "oracle ‡"]


@pytest.fixture
def outside(write_run):
    write_run("run", [1, 2])
    rows = [{"id": f"c{i}", "documents": ["Text."], "references": ["a b c d"]} for i in range(2)]
    Path("clusters.jsonl").write_text("\n".join(map(json.dumps, rows)))
    Path("CLASSY04").mkdir()
    Path("CLASSY04/c0.txt").write_text("a b x y c d"), Path("CLASSY04/c1.CLASSY04").write_text("a")
    Path("mine.jsonl").write_text('{"id": "c0", "summary": "a b c"}\n{"id": "c1", "summary": "d c b a"}')


def test_outside_outputs_are_scored_with_the_runs_limit_beside_published_figures(outside):
    rows = records("run", "CLASSY04", "Mine=mine.jsonl", "--published", "yasunaga2017")
    assert [(row["system"], row["ROUGE-1"], row["overfills"], row["ROUGE-1 published"]) for row in rows[1:]] == [
        ("CLASSY04", "37.5", "True", "37.62"),
        ("Mine", "87.5", "False", ""),
    ]
    assert "other data: do not compare" in report("run", "--published", "yasunaga2017")


def test_classy_scores_what_the_paper_printed(corpora, write_run):
    file = (
        write_run("run", [1], "data.name=duc", "data.test=duc2004", "data.words=100", "data.root=moved")
        / "metrics.json"
    )
    metrics = json.loads(file.read_text())
    scores = metrics["test"]["per_cluster"]["c0"]
    metrics["test"]["per_cluster"] = {folder.name: scores for folder in (corpora / "duc2004/docs").iterdir()}
    file.write_text(json.dumps(metrics))
    systems = [corpora / "sumrepo_duc2004/SOAsums" / name for name in ("CLASSY04", "CLASSY11")]
    for row in records("run", *systems, "--root", corpora, "--published", "yasunaga2017")[1:]:
        for metric in ("ROUGE-1", "ROUGE-2"):
            assert float(row[metric]) == pytest.approx(float(row[f"{metric} published"]), abs=0.05)


def test_outside_outputs_cannot_skip_a_cluster(outside):
    Path("CLASSY04/c0.txt").unlink()
    with pytest.raises(GistgraphError, match="lacks a summary for 1 of the 2 clusters"):
        report("run", "CLASSY04")


@pytest.mark.parametrize("name", ["yasunaga2017", "li2014_table1", "li2014_table2"])
def test_published_rows_name_choices_that_exist(name):
    for key, catalog in {"model": RANKERS, "graph": GRAPHS, "topics": TOPICS}.items():
        assert {row.settings[key] for row in Published.named(name).rows if key in row.settings} <= set(catalog.names())


def test_names_stay_text_in_every_format(write_run):
    name = r"=_a_ | <b>*x*</b> $5 & 9% \z"
    source = f"{name}={write_run('run', [1])}"
    cell = MarkdownIt().enable("table").render(report(source)).split("<td>")[1]
    assert cell.startswith(r"=_a_ | &lt;b&gt;*x*&lt;/b&gt; $5 &amp; 9% \z")
    assert records(source)[0]["system"] == f"'{name}"
    assert r"\$5 \& 9\% \textbackslash{}z" in report(source, "--format", "latex")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere", "no such file"),
        ("run --split val", "none of the runs has scores"),
        ("run --split dev", "val or test"),
        ("run --against x", "choose from 'lexrank'"),
        ("run --published x", "choose from yasunaga2017"),
        ("run --metric bleu", "ROUGE-1"),
        ("run/metrics.json", "no finished run"),
    ],
)
def test_mistakes_are_named(write_run, arguments, message):
    write_run("run", [1])
    with pytest.raises(GistgraphError, match=message):
        report(*arguments.split())


@pytest.mark.parametrize("name", ["metrics.json", "config.yaml"])
@pytest.mark.parametrize("content", ["", "{", "[1]", '{"format": 2}'])
def test_a_damaged_file_is_named(write_run, name, content):
    (write_run("run", [1]) / name).write_text(content)
    with pytest.raises(GistgraphError, match=name):
        report("run")


def test_tables_and_plots_are_written_without_torch_in_any_locale(write_run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    curve = [{"step": 1, "train_loss": 2, "val_loss": 3}]
    for alpha in (10, 20):
        write_run(f"runs/{alpha}", [1, alpha], f"model.alpha={alpha}", model="gcn", curve=curve)
    python = [sys.executable, "-X", "importtime", "-c", "from gistgraph.cli.main import main; main()"]
    log = subprocess.run([*python, "report", "runs", "--out", "out"], capture_output=True, encoding="utf-8").stderr
    imported = [line.split("|")[-1].strip() for line in log.splitlines()]
    assert "matplotlib" in imported and "torch" not in imported
    written = ["comparison.png", "curves.png", "model_alpha.png", "table.csv", "table.md", "table.tex"]
    assert sorted(path.name for path in Path("out").iterdir()) == written
