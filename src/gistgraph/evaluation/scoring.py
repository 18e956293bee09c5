"""ROUGE over a set of clusters."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gistgraph.errors import GistgraphWarning, InputError
from gistgraph.evaluation.rouge import METRICS, RougeSettings, score_cluster
from gistgraph.evaluation.significance import bootstrap_interval, paired_p_value

_SCORED = re.compile("[A-Za-z0-9]")


@dataclass(frozen=True, eq=False)
class Evaluation:
    scores: dict[str, np.ndarray]
    """By metric, [clusters, 3]: recall, precision and F1, from 0 to 100."""
    settings: RougeSettings

    @property
    def per_cluster(self) -> dict[str, np.ndarray]:
        """By metric, each cluster's recall."""
        return {metric: scores[:, 0] for metric, scores in self.scores.items()}

    def to_dict(self) -> dict[str, Any]:
        means = {metric: self._means(scores) for metric, scores in self.scores.items()}
        return {**means, "signature": self.settings.signature, "clusters": len(self.scores[METRICS[0]])}

    def compare(self, other: "Evaluation") -> dict[str, dict[str, float]]:
        """By metric: the other's recall on the same clusters, this one's lead over it, and the paired test's p."""
        pairs = ((metric, ours, other.per_cluster[metric]) for metric, ours in self.per_cluster.items())
        return {
            metric: {"p": paired_p_value(a, b), "recall": float(b.mean()), "difference": float((a - b).mean())}
            for metric, a, b in pairs
        }

    def _means(self, scores: np.ndarray) -> dict[str, Any]:
        recall, precision, f1 = scores.mean(axis=0).tolist()
        interval = bootstrap_interval(scores[:, 0], self.settings.resamples, self.settings.seed)
        return {"recall": recall, "interval": list(interval), "precision": precision, "f1": f1}


def evaluate(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: RougeSettings) -> Evaluation:
    """Score each summary against the references at the same position."""
    check_pairs(summaries, references)
    rows = [score_cluster(summary, texts, settings) for summary, texts in zip(summaries, references, strict=True)]
    if blank := sum(not any(map(_SCORED.search, texts)) for texts in references):
        message = f"ROUGE reads only a-z and 0-9, so {blank} of {len(rows)} clusters score 0 whatever their summary"
        warnings.warn(message, GistgraphWarning, stacklevel=2)
    return Evaluation({metric: np.array([row[metric] for row in rows]) for metric in METRICS}, settings)


def check_pairs(summaries: Sequence[str], references: Sequence[Sequence[str]]) -> None:
    if len(summaries) != len(references) or not summaries:
        raise InputError(
            f"cannot score {len(summaries)} summaries against the references of {len(references)} clusters"
        )
    for number, texts in enumerate(references, 1):
        if not texts or isinstance(texts, str):
            raise InputError(f"cluster {number} needs a list of one or more reference summaries")
