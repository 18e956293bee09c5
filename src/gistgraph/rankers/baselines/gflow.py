"""G-Flow's salience (Christensen et al. 2013). Its coherence is the selector's part."""

from dataclasses import dataclass

import numpy as np

from gistgraph.graphs.surface import personalization_features
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking

_REGRESSION = np.array([1.4, -0.14, -0.07, 0.17, 0.14, 2.46, 1.6, 2.36])
"""Least squares from these features to a sentence's mean ROUGE-1 and ROUGE-2 recall, on DUC 2001 and 2002."""


@dataclass(frozen=True, kw_only=True)
class GFlow(Ranker):
    selector = "coherence"
    reads_query = False

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        return Ranking((personalization_features(cluster.text) @ _REGRESSION).clip(0))


CHOICE = GFlow
