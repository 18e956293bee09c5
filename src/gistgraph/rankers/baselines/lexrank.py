"""LexRank (Erkan and Radev 2004): PageRank over tf-idf cosine."""

from dataclasses import dataclass

import numpy as np

from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class LexRank(Ranker):
    damping: float = 0.85

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        vectors = cluster.text.tfidf
        degree = np.maximum(vectors @ vectors.sum(axis=0), 1e-12)
        scores = np.ones(len(degree))
        for _ in range(100):
            scores = 1 - self.damping + self.damping * (vectors @ (vectors.T @ (scores / degree)))
        return Ranking(scores)


CHOICE = LexRank
