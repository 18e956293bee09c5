"""The lead baselines of DUC: the start of every document, or of the latest alone."""

from dataclasses import dataclass

import numpy as np

from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class Lead(Ranker):
    """Every document's first sentence, the earliest document first, then every second sentence, and so on."""

    latest: bool = False
    """Read the latest document through before the one before it, as NIST's baseline does."""

    selector = "mmr"
    reads_query = False

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        text = cluster.text
        age = text.document_age[text.document_of]
        order = np.lexsort((text.position, -age) if self.latest else (age, text.position))
        return Ranking(1 / np.sqrt(1 + np.argsort(order)))


CHOICE = Lead
