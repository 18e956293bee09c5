import json
import subprocess
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import pytest
import wandb
from typer.testing import CliRunner

import gistgraph.corpora
from gistgraph.cli.experiment import run_hydra
from gistgraph.cli.main import app
from gistgraph.errors import GistgraphError, InputError
from gistgraph.training.settings import LoggerSettings
from gistgraph.training.tracking import choose_mode, tracking

SAMPLE = Path(gistgraph.corpora.__file__).with_name("sample_data")
OWN_DATA = ["data=jsonl", *(f"data.{split}='{SAMPLE / split}.jsonl'" for split in ("train", "val", "test"))]


class Offline:
    """A run, as W&B's own reader sees it."""

    def __init__(self, folder):
        self.folder, self.records = folder, defaultdict(list)
        (file,) = folder.glob("wandb/offline-*/*.wandb")
        command = [sys.executable, "-m", "wandb", "leet", "inspect", "--json", file]
        self.text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        for record in map(json.loads, self.text.splitlines()):
            self.records[record["type"]].append(record.get(record["type"]))
        self.config = self.records["run"][0]["config"]["update"]
        self.history = [record["item"] for record in self.records["history"]]
        self.summary = {key: value for row in self.history for key, value in row.items()}
        self.artifacts = {a["type"]: a["manifest"]["contents"] for a in self.records["artifact"]}

    def table(self, name):
        (file,) = self.folder.glob(f"wandb/offline-*/files/{self.summary[f'{name}.path']}")
        table = json.loads(file.read_text())
        return [dict(zip(table["columns"], row, strict=True)) for row in table["data"]]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """A network, and a sweep over whether text is logged."""
    folder = tmp_path_factory.mktemp("tracking")
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        patch.chdir(folder)
        patch.setattr(sys, "argv", ["gistgraph"])
        patch.setenv("WANDB_DATA_DIR", str(folder / "staged"))
        tiny = ["model.hidden=8", "embeddings.size=8", "trainer.max_steps=10", "graph=cosine", "seed=3"]
        run_hydra([*OWN_DATA, *tiny, "hydra.run.dir=gcn"])
        quick = ["model=two_layer", "topics.k=3", "topics.burn_in=5"]
        run_hydra(["-m", *OWN_DATA, *quick, "logger.text=false,true", "hydra.sweep.dir=my_sweep"])
        wandb.teardown()
    return [Offline(folder / name) for name in ("gcn", "my_sweep/0", "my_sweep/1")]


def test_a_sweep_is_one_group_of_separate_runs(runs):
    heads = [run.records["run"][0] for run in runs]
    assert [head.get("run_group") for head in heads] == [None, "my_sweep", "my_sweep"]
    assert len({head["run_id"] for head in heads}) == 3


def test_runs_can_be_filtered_by_what_is_swept(runs):
    keys = ("K", "a", "alpha", "graph_name", "seed")
    assert [runs[0].config[key] for key in keys] == [None, None, 40, "cosine", 3]
    assert [runs[1].config[key] for key in keys] == [3, runs[1].config["model"]["a"], None, None, 0]


def test_logged_scores_are_those_of_the_run_folder(runs):
    metrics = json.loads((runs[0].folder / "metrics.json").read_text())
    assert runs[0].summary["test/ROUGE-2"] == pytest.approx(metrics["test"]["ROUGE-2"]["recall"])
    assert runs[0].summary["val/loss"] == pytest.approx(metrics["curve"][-1]["val_loss"])
    logged = {row["id"]: row["ROUGE-1"] for row in runs[0].table("test/summaries")}
    assert logged == {name: scores["ROUGE-1"] for name, scores in metrics["test"]["per_cluster"].items()}


def test_the_model_is_an_artifact_without_the_corpus_vocabulary(runs):
    assert (runs[0].folder / "model/vocabulary.json").is_file()
    assert [file["path"] for file in runs[0].artifacts["model"]] == ["model.json", "weights.safetensors"]


def test_corpus_text_is_logged_only_when_asked(runs):
    for run, asked in zip(runs, (False, False, True), strict=True):
        summary = json.loads((run.folder / "summaries.jsonl").read_text().splitlines()[0])["summary"]
        files = [path.read_text(errors="replace") for path in run.folder.glob("wandb/offline-*/**/*") if path.is_file()]
        assert any(summary[:25] in text for text in [run.text, *files]) == asked
    assert [{bool(row["words"]) for row in run.table("val/topics")} for run in runs[1:]] == [{False}, {True}]


def test_a_failure_is_recorded_without_a_traceback(tmp_path, capsys):
    config = {"logger": {"mode": "offline"}, "data": {"name": "sample"}}
    with pytest.raises(InputError), tracking(config, tmp_path, "name", None):
        raise InputError("bad input")
    assert "Traceback" not in capsys.readouterr().err
    assert Offline(tmp_path).records["exit"][0]["exit_code"] == 1


@pytest.fixture
def logged_out(tmp_path, monkeypatch):
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.delenv("WANDB_API_KEY", raising=False)


def test_only_a_user_who_is_logged_in_goes_online(logged_out, monkeypatch):
    monkeypatch.delenv("WANDB_MODE")
    assert choose_mode(LoggerSettings()) == "offline"
    monkeypatch.setenv("WANDB_API_KEY", "not a key")
    assert choose_mode(LoggerSettings()) == "online"


@pytest.fixture
def saved(monkeypatch):
    """What would have been sent to the server."""
    views, workspace = [], pytest.importorskip("wandb_workspaces.workspaces").Workspace
    monkeypatch.setattr(workspace, "save", lambda self: views.append(self._to_model()) or self)
    monkeypatch.setattr(workspace, "url", "the address")
    return views


def dashboard(*options):
    return CliRunner().invoke(app, ["dashboard", "--entity", "team", *options], catch_exceptions=False).stdout


def test_the_dashboard_is_saved_only_when_logged_in_and_asked(saved, logged_out, monkeypatch):
    with pytest.raises(GistgraphError, match="wandb login"):
        dashboard()
    monkeypatch.setenv("WANDB_API_KEY", "not a key")
    assert "ROUGE against K" in dashboard("--dry-run") and not saved
    assert dashboard("--group", "my_sweep") == "the address\n"
    assert (saved[0].entity, saved[0].project) == ("team", LoggerSettings().project)
    assert '"my_sweep"' in saved[0].spec.model_dump_json()


def test_every_panel_of_the_dashboard_finds_its_data_in_a_run(saved, runs):
    from gistgraph.training.dashboard import build

    def drawable(panel, run):
        match type(panel).__name__:
            case "ScatterPlot":
                return run.config.get(panel.x.name) is not None and panel.y.name in run.summary
            case "LinePlot":
                return run.config.get(panel.groupby.name) and any({panel.x, *panel.y} <= set(r) for r in run.history)
            case "BarPlot":
                return run.config.get(panel.groupby.name) and set(panel.metrics) <= set(run.summary)
        return run.summary.get(f"{panel.table_name}._type") == "table-file"

    workspace = build("team", "gistgraph")
    panels = [panel for section in workspace.sections for panel in section.panels]
    assert panels and [panel for panel in panels if not any(drawable(panel, run) for run in runs)] == []
    columns = [name for name in workspace.runset_settings.pinned_columns if name.startswith("config:")]
    assert columns and all(name.removeprefix("config:").removesuffix(".value") in runs[0].config for name in columns)
