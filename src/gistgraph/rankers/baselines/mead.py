"""MEAD (Radev et al. 2004): a weighted sum of features that each run from 0 to 1."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.rankers.baselines.words import background_idf, probabilities, query_cosine, scaled
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class Mead(Ranker):
    centroid: float = 1.0
    """The weight of the summed centroid values, count times idf, of a sentence's terms."""
    position: float = 0.5
    """Of 1 / √(its place in the document)."""
    first: float = 0.0
    """Of its cosine with the document's first sentence."""
    query: float = 0.5
    """Of its cosine with the query."""
    shortest: int = 9
    """A sentence of fewer words keeps only a trace of its score."""

    selector = "mmr"

    def __post_init__(self) -> None:
        weights = (self.centroid, self.position, self.first, self.query)
        require(min(weights) >= 0, "model.centroid, position, first and query must be at least 0")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        text = cluster.text
        firsts = text.tfidf[np.arange(len(text)) - text.position]
        scores = (
            self.centroid * scaled((text.counts > 0) @ (probabilities(text) * background_idf(text)))
            + self.position / np.sqrt(1 + text.position)
            + self.first * text.tfidf.multiply(firsts).sum(axis=1)
            + self.query * scaled(query_cosine(text))
        )
        return Ranking(scores * np.where(text.lengths < self.shortest, 1e-3, 1))


CHOICE = Mead
