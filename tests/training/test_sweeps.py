import json
import os
import sys
import warnings
from pathlib import Path

import pytest
from hydra import compose, initialize_config_dir
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.override_parser.overrides_parser import OverridesParser
from typer.testing import CliRunner

from gistgraph.cli.experiment import run_hydra
from gistgraph.cli.main import app
from gistgraph.errors import GistgraphError
from gistgraph.training.schemas import config_folder, register

QUICK = ["experiment=sweep_k", "topics.burn_in=5", "logger=none", "cache=null"]


@pytest.fixture(autouse=True)
def _own_process_state(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["gistgraph"])
    monkeypatch.setattr(warnings, "showwarning", warnings.showwarning)
    monkeypatch.setenv("HYDRA_FULL_ERROR", "1")


def composed(*overrides):
    register()
    with initialize_config_dir(str(config_folder()), version_base="1.3"):
        return compose("train", list(overrides), return_hydra_config=True)


def scores(folder):
    return json.loads(Path(folder, "metrics.json").read_text())["val"]["per_cluster"]


@pytest.mark.parametrize(
    ("name", "jobs", "last"),
    [
        ("sweep_k", 10, ["model.a=0.5", "topics.k=20"]),
        ("sweep_a", 11, ["model.a=1"]),
        ("sweep_gcn_alpha", 6, ["model.alpha=100"]),
        ("sweep_lda_alpha", 7, ["topics.alpha=10"]),
        ("sweep_graphs", 40, ["graph=pdg", "seed=9"]),
    ],
)
def test_named_sweeps_run_in_parallel_and_tune_on_validation_only(name, jobs, last):
    hydra = composed(f"experiment={name}").hydra
    swept = OverridesParser.create().parse_overrides([f"{key}={value}" for key, value in hydra.sweeper.params.items()])
    (batch,) = BasicSweeper.split_arguments(swept, None)
    assert (len(batch), batch[-1]) == (jobs, last)
    assert (hydra.mode.name, "joblib" in hydra.launcher._target_) == ("MULTIRUN", True)
    assert composed(f"experiment={name}", *last).test == (name == "sweep_graphs")


def test_a_sweep_combines_with_a_papers_settings_and_tac_2008():
    config = composed("experiment=[li2014,sweep_k]", "data=tac", "data.val=tac2008")
    assert (config.model.repaired, config.select.name, config.test, config.data.val) == (False, "mmr", False, "tac2008")


@pytest.mark.parametrize("launcher", ["basic", "parallel", "slurm_local"])
def test_a_failed_job_is_named_while_the_others_finish_as_they_would_alone(launcher, monkeypatch, capfd):
    if launcher == "slurm_local":
        pytest.importorskip("submitit")
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    common = [*QUICK, "seed=7", "model.max_iterations=20"]
    workers = ["hydra.launcher.n_jobs=2"] * (launcher == "parallel")
    with pytest.raises(GistgraphError, match="these jobs failed: #0, #1;"):
        run_hydra([*common, "topics.k=0,-1,3", f"hydra/launcher={launcher}", *workers, "hydra.sweep.dir=s"])
    assert "topics.k=0 " in Path("s/0/failure.txt").read_text()
    logs = capfd.readouterr().err + "".join(log.read_text() for log in Path("s").glob(".submitit/*/*.err"))
    assert "warning: the propagation had not converged" in logs and "Traceback" not in logs
    if workers:
        assert json.loads(Path("s/2/metrics.json").read_text())["machine"]["threads"] <= max(1, os.cpu_count() // 2)
    run_hydra([*common, "model.a=0.5", "topics.k=3", "hydra.mode=RUN", "hydra.run.dir=alone"])
    assert scores("s/2") == scores("alone")


def test_a_sweep_is_reported_rated_and_resumed_job_by_job():
    run_hydra([*QUICK, "topics.k=2,5", "test=true", "hydra/launcher=basic", "hydra.sweep.dir=s"])
    means = [sum(cluster["ROUGE-1"] for cluster in scores(f"s/{job}").values()) for job in (0, 1)]
    text = CliRunner().invoke(app, ["report", "s", "--split", "val", "--metric", "rouge-1"]).stdout
    assert f"Best on validation by ROUGE-1: two_layer topics.k={2 if means[0] >= means[1] else 5}\n" in text

    own, rescored = CliRunner().invoke(app, ["report", "s/0", "s/0/summaries.jsonl"]).stdout.splitlines()[4:6]
    assert own.split("|")[3:] == rescored.split("|")[3:]

    CliRunner().invoke(app, ["ratings", "sheets", "K2=s/0", "K5=s/1", "--out", "study"], catch_exceptions=False)
    assert len(json.loads(Path("study/key.json").read_text())["items"]) == 4 * 3

    Path("s/1/metrics.json").unlink()
    run_hydra(["resume=s/1"])
    assert Path("s/1/metrics.json").is_file() and not Path("outputs").exists()


def test_a_sweep_refuses_ddp_whose_processes_would_not_outlive_the_first_job():
    with pytest.raises(GistgraphError):
        run_hydra(["-m", "model.alpha=10,20", "trainer=ddp", "hydra.sweep.dir=s"])
    assert "a sweep cannot use DDP" in Path("s/0/failure.txt").read_text()


def test_the_slurm_launcher_asks_for_what_its_local_mode_does():
    pytest.importorskip("submitit")
    real, local = (composed(f"hydra/launcher={name}").hydra.launcher for name in ("slurm", "slurm_local"))
    assert real._target_.endswith("SlurmLauncher")
    assert (real.cpus_per_task, real.mem_gb) == (local.cpus_per_task, local.mem_gb) == (2, 8)
