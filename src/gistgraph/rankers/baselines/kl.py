"""GreedyKL (Haghighi and Vanderwende 2009): the summary should use words as the documents do."""

from dataclasses import dataclass

import numpy as np

from gistgraph.rankers.baselines.words import probabilities
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, kw_only=True)
class GreedyKl(Ranker):
    selector = "kl"
    reads_query = False

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        return aimed_at(cluster.text, probabilities(cluster.text))


def aimed_at(text: ClusterText, target: np.ndarray) -> Ranking:
    """For selectors that ignore the `target`, a sentence scores its Bhattacharyya overlap with it."""
    overlap = text.counts.sqrt() @ np.sqrt(target) / np.sqrt(np.maximum(text.counts.sum(axis=1), 1))
    return Ranking(overlap, term_weights=target)


CHOICE = GreedyKl
