"""One Weights & Biases run for each job."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import wandb
from requests.utils import get_netrc_auth

from gistgraph.errors import SettingsError
from gistgraph.evaluation.rouge import METRICS
from gistgraph.rankers.ranker import Prepared
from gistgraph.training.settings import LoggerSettings

if TYPE_CHECKING:
    from gistgraph.training.assessment import Assessment

FILTER_KEYS = {
    "K": ("topics", "k"),
    "a": ("model", "a"),
    "alpha": ("model", "alpha"),
    "lda_alpha": ("topics", "alpha"),
    "data_name": ("data", "name"),
    "model_name": ("model", "name"),
    "graph_name": ("graph", "name"),
    "topics_name": ("topics", "name"),
}


def logged_in() -> bool:
    """Asks no server."""
    server = os.environ.get("WANDB_BASE_URL", "https://api.wandb.ai")
    return bool(os.environ.get("WANDB_API_KEY") or get_netrc_auth(server))


def choose_mode(settings: LoggerSettings) -> str:
    if settings.mode != "auto":
        return settings.mode
    return os.environ.get("WANDB_MODE") or ("online" if logged_in() else "offline")


class Tracker:
    def __init__(self, run: wandb.Run, text: bool) -> None:
        self.run, self.text = run, text

    def log_split(self, split: str, assessment: "Assessment") -> None:
        metrics, scores = assessment.metrics, assessment.metrics.get("per_cluster", {})
        values = {name: metrics[name]["recall"] for name in METRICS if name in metrics}
        values |= metrics.get("rouge_score_f1", {})
        values |= {name: metrics[name] for name in ("iterations", "converged") if name in metrics}
        rows = [
            [
                name,
                *(scores.get(name, {}).get(metric) for metric in METRICS),
                "; ".join(f"{s.document}:{s.start}-{s.end}" for s in summary.sentences),
                summary.text if self.text else None,
            ]
            for name, summary in assessment.summaries.items()
        ]
        values["summaries"] = wandb.Table(["id", *METRICS, "sources", "summary"], rows)
        self.run.log({f"{split}/{name}": value for name, value in values.items()})

    def log_topics(self, split: str, clusters: Mapping[str, Prepared]) -> None:
        """The first chain's topics; their words only if text may be logged."""
        rows = []
        for name, cluster in clusters.items():
            assert cluster.topics is not None
            affinity = cluster.topics.affinity[0, 1:]
            nearest = affinity[np.isfinite(affinity).any(axis=1)].argmax(axis=1)
            for topic, phi in enumerate(cluster.topics.phi[0]):
                words = " ".join(cluster.text.spellings[term] for term in np.argsort(-phi)[:8] if phi[term] > 0)
                rows.append([name, topic, int((nearest == topic).sum()), words if self.text else None])
        self.run.log({f"{split}/topics": wandb.Table(["id", "topic", "sentences", "words"], rows)})

    def log_model(self, name: str, folder: Path) -> None:
        artifact = wandb.Artifact(name, type="model")
        for file in sorted(folder.iterdir()):
            if self.text or file.name != "vocabulary.json":
                artifact.add_file(str(file), policy="immutable", skip_cache=True)
        self.run.log_artifact(artifact)


@contextmanager
def tracking(config: Mapping[str, Any], folder: Path, name: str, group: str | None) -> Iterator[Tracker]:
    settings = LoggerSettings(**config["logger"])
    filters = {key: (config.get(part) or {}).get(field) for key, (part, field) in FILTER_KEYS.items()}
    options = wandb.Settings(
        console="off", silent=True, save_code=False, x_disable_stats=choose_mode(settings) != "online"
    )
    try:
        run = wandb.init(
            mode=choose_mode(settings),  # type: ignore[arg-type]
            project=settings.project,
            entity=settings.entity,
            group=settings.group or group,
            name=name,
            dir=folder,
            config={**config, **filters},
            # The console shows a summary, and so must not be uploaded.
            settings=options,
        )
    except wandb.errors.Error as error:
        raise SettingsError(f"W&B did not start ({error}); logger.mode=offline needs no account") from error
    exit_code = 1
    try:
        # An offline run can be synced later, so it keeps to the same rule as an online one.
        yield Tracker(run, settings.text or config["data"]["name"] == "sample")
        exit_code = 0
    finally:
        run.finish(exit_code)  # `with run` would print a traceback for every error.
