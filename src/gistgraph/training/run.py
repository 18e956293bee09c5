"""One experiment, from a resolved config to a run folder."""

import json
import platform
import time
from dataclasses import dataclass
from pathlib import Path

import pytorch_lightning as pl
import torch
from omegaconf import OmegaConf
from pytorch_lightning.loggers import WandbLogger
from pytorch_lightning.utilities import rank_zero_only

from gistgraph import __version__, atomic
from gistgraph.catalog import name_of
from gistgraph.training.assessment import Assessment, assess
from gistgraph.training.cache import ArrayCache
from gistgraph.training.data_module import ClusterDataModule
from gistgraph.training.fitting import fit
from gistgraph.training.plan import Plan
from gistgraph.training.tracking import tracking

FORMAT = 1


@dataclass(frozen=True)
class Outcome:
    folder: Path
    assessments: dict[str, Assessment]


def run(plan: Plan, folder: Path, group: str | None = None) -> Outcome | None:
    """Train if the plan says so, then summarize and score. Under DDP, processes but the first only train."""
    started, recipe = time.monotonic(), plan.recipe
    pl.seed_everything(recipe.seed, verbose=False)
    data = ClusterDataModule(plan.clusters, plan.words, recipe, ArrayCache(plan.cache))
    if rank_zero_only.rank:  # type: ignore[attr-defined]
        if plan.trains:
            fit(data, plan.trainer, plan.embeddings, folder, None)
        return None
    if not plan.config["resume"]:
        for stale in folder.glob("checkpoints/*.ckpt"):
            stale.unlink()
    atomic.write_text(folder / "config.yaml", OmegaConf.to_yaml(plan.config))
    with tracking(plan.config, folder, " ".join(plan.config["overrides"])[:120] or "default", group) as tracker:
        curve: list[dict[str, float]] = []
        if plan.trains:
            recipe, curve = fit(data, plan.trainer, plan.embeddings, folder, WandbLogger(experiment=tracker.run))
        recipe.save(folder / "model")
        tracker.log_model(name_of(recipe.ranker), folder / "model")
        assessments = {}
        for split in plan.assessed:
            assessments[split] = assess(data, split, recipe, plan.request, plan.rouge, plan.trainer)
            tracker.log_split(split, assessments[split])
            if recipe.topics:
                tracker.log_topics(split, dict(zip(assessments[split].summaries, data.prepared(split), strict=True)))
        _write_results(folder, assessments, curve, time.monotonic() - started)
    return Outcome(folder, assessments)


def _write_results(
    folder: Path, assessments: dict[str, Assessment], curve: list[dict[str, float]], seconds: float
) -> None:
    for split, assessment in assessments.items():
        rows = [json.dumps({"id": name, **summary.to_dict()}) + "\n" for name, summary in assessment.summaries.items()]
        atomic.write_text(folder / ("summaries.jsonl" if split == "test" else "validation.jsonl"), "".join(rows))
    gpu = torch.cuda.get_device_name() if torch.cuda.is_available() else None
    machine = {"processor": platform.machine(), "threads": torch.get_num_threads(), "gpu": gpu}
    metrics = {"format": FORMAT, "gistgraph": __version__, "seconds": round(seconds, 1), "machine": machine}
    metrics |= {split: assessment.metrics for split, assessment in assessments.items()} | {"curve": curve}
    # Written last: a folder with metrics.json is a finished run.
    atomic.write_text(folder / "metrics.json", json.dumps(metrics, indent=1) + "\n")
