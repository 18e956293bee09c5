"""Centroid (Radev et al. 2004): a sentence scores its cosine with the mean tf-idf vector."""

from dataclasses import dataclass

from gistgraph.rankers.baselines.words import centroid_cosine
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class Centroid(Ranker):
    selector = "mmr"
    reads_query = False

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        return Ranking(centroid_cosine(cluster.text))


CHOICE = Centroid
