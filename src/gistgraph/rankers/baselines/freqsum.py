"""FreqSum (Nenkova, Vanderwende and McKeown 2006): sentences dense in the cluster's frequent words."""

from dataclasses import dataclass

from gistgraph.rankers.baselines.words import density, probabilities
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class FreqSum(Ranker):
    selector = "sumbasic"
    reads_query = False

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        weights = probabilities(cluster.text)
        return Ranking(density(cluster.text, weights), term_weights=weights)


CHOICE = FreqSum
