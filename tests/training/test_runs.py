import json
import os
import subprocess
import sys

import numpy as np
import pytest
import torch

from gistgraph import Summarizer
from gistgraph.cli.experiment import run_hydra
from gistgraph.corpora.sample import Sample
from gistgraph.errors import GistgraphError
from gistgraph.recipe import Recipe
from gistgraph.topics.slda import SentenceLda
from gistgraph.training.network_module import NetworkModule

GCN = ("model.hidden=8", "embeddings.size=8", "trainer.max_steps=12", "trainer.validate_every=3")
CONCEPT = ("model=concept", "model.hidden=8", "model.members=2", "trainer.max_steps=12", "trainer.validate_every=3")
TWO_LAYER = ("model=two_layer", "topics.burn_in=5", "topics.k=3")


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["gistgraph"])

    def run(name, *overrides):
        run_hydra([*overrides, "logger=none", "trainer.accelerator=cpu", f"hydra.run.dir={name}"])
        return tmp_path / name

    return run


def summaries(folder):
    return [json.loads(line)["summary"] for line in (folder / "summaries.jsonl").read_text().splitlines()]


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text())


@pytest.mark.parametrize("method", [GCN, CONCEPT, TWO_LAYER])
def test_a_saved_model_summarizes_as_its_run_did(train, method):
    first = train("first", *method)
    summarizer = Summarizer.load(first / "model")
    assert [summarizer.summarize(c.documents, c.query, 60).text for c in Sample().read("test")] == summaries(first)
    loaded = train("loaded", f"load={first}")
    assert summaries(loaded) == summaries(first) and not (loaded / "checkpoints").exists()


@pytest.mark.parametrize("method", [GCN, CONCEPT])
def test_an_interrupted_run_resumes_to_the_same_weights(train, tmp_path, monkeypatch, method):
    whole, step, seen = train("whole", *method), NetworkModule.training_step, []

    def fail_once(module, batch, index):
        seen.append(module.global_step)
        if len(seen) == 8:
            raise OSError("the power failed")
        return step(module, batch, index)

    monkeypatch.setattr(NetworkModule, "training_step", fail_once)
    with pytest.raises(OSError, match="power"):
        train("broken", *method)
    run_hydra(["resume=broken"])
    assert seen == [*range(8), *range(6, 12)]
    assert Recipe.load(tmp_path / "broken").fingerprint() == Recipe.load(whole).fingerprint()
    assert metrics(tmp_path / "broken")["curve"] == metrics(whole)["curve"]


def test_the_seed_decides_the_weights(train):
    first, again, other = (
        Recipe.load(train(f"r{i}", *GCN, f"seed={s}")).learned.weights for i, s in enumerate((1, 1, 2))
    )
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["network.v.weight"], other["network.v.weight"])


def test_training_stops_early_and_keeps_the_best_weights(train):
    run = train("run", *GCN[:2], "trainer.validate_every=2", "trainer.patience=2", "trainer.learning_rate=0.3")
    losses = [point["val_loss"] for point in metrics(run)["curve"]]
    assert np.argmin(losses) == len(losses) - 3
    best = torch.load(run / "checkpoints/best.ckpt", weights_only=True)
    assert best["global_step"] == 2 * (len(losses) - 2)
    assert np.array_equal(Recipe.load(run).learned.weights["network.v.weight"], best["state_dict"]["network.v.weight"])


def test_a_sweep_gives_separate_runs_with_their_own_graphs_and_targets(train, tmp_path):
    train("unused", "-m", *GCN, "model.alpha=10,40", "graph=cosine,pdg", "hydra.sweep.dir=sweep")
    runs = [tmp_path / "sweep" / str(job) for job in range(4)]
    assert len({metrics(run)["curve"][-1]["val_loss"] for run in runs}) == 4
    alone = train("alone", *GCN, "model.alpha=40", "graph=pdg", "cache=null")
    assert Recipe.load(alone).fingerprint() == Recipe.load(runs[3]).fingerprint()


def test_a_sweep_over_a_samples_topics_once(train, monkeypatch):
    fit, calls = SentenceLda.fit, []
    monkeypatch.setattr(SentenceLda, "fit", lambda *arguments: calls.append(1) or fit(*arguments))
    train("unused", "-m", *TWO_LAYER, "model.a=0.2,0.9")
    assert len(calls) == 6
    assert metrics(train("other", *TWO_LAYER, "topics.alpha=2"))["test"]["converged"] == 1
    assert len(calls) == 12


@pytest.mark.parametrize(
    "overrides", [("experiment=yasunaga2017", "graph=none", *GCN), ("experiment=li2014", *TWO_LAYER[1:])]
)
def test_the_papers_run_as_printed_and_overfill(train, overrides):
    assert all(len(summary.split()) >= 60 for summary in summaries(train("run", *overrides)))


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["data=duc", "data.root=nowhere"], "nowhere"),
        (["data=jsonl", "data.train=torn.jsonl"], r"torn\.jsonl.*2"),
        (["data=jsonl", "data.train=bare.jsonl"], r"bare\.jsonl.*c1.*references"),
        (["model.alpah=3"], r"model\.alpah"),
        (["model.alpha=-1"], r"model\.alpha"),
        (["model.hidden=wide"], r"model\.hidden"),
        (["graph=star"], "graph/star"),
        (["trim=some"], "trim"),
        (["model=two_layer", "graph=pdg"], "cannot use graph=pdg"),
        (["topics=slda"], "cannot use topics=slda"),
        (["embeddings=file", "embeddings.path=none.vec"], r"none\.vec"),
        (["load=nowhere"], "nowhere"),
        (["load=default", "model.hidden=9"], r"model\.hidden"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(train, tmp_path, overrides, message):
    row = json.dumps({"id": "c1", "documents": ["A ferry sank off the coast on Monday."]})
    (tmp_path / "bare.jsonl").write_text(f"{row}\n")
    (tmp_path / "torn.jsonl").write_text(f"{row}\n{row[:20]}\n")
    with pytest.raises(GistgraphError, match=message) as caught:
        train("run", *overrides)
    assert "\n" not in str(caught.value)


def test_two_ddp_processes_learn_what_one_does_from_twice_the_batch(train, tmp_path):
    settings = (*GCN, "model.dropout=0")
    alone = train("alone", *settings, "trainer.batch_size=2")
    (tmp_path / "launch.py").write_text("from gistgraph.cli.main import main; main()")
    loopback = {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    arguments = ["train", *settings, "trainer=ddp", "trainer.accelerator=cpu", "hydra.run.dir=ddp"]
    subprocess.run([sys.executable, "launch.py", *arguments], env=os.environ | loopback, check=True, timeout=300)
    for ours, theirs in zip(metrics(tmp_path / "ddp")["curve"], metrics(alone)["curve"], strict=True):
        assert ours == pytest.approx(theirs, rel=1e-4)
    assert summaries(tmp_path / "ddp") == summaries(alone)
    assert len(list(tmp_path.rglob("*.wandb"))) == 1
