"""TsSum (Conroy, Schlesinger and O'Leary 2006): sentences dense in topic signatures (Lin and Hovy 2000)."""

from dataclasses import dataclass

from gistgraph.errors import require
from gistgraph.rankers.baselines.words import density, likelihood_ratio
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class TsSum(Ranker):
    cutoff: float = 30.0
    """The −2 log λ that makes a term a signature. The usual 10 is for a background of news, not of general English."""

    selector = "mmr"
    reads_query = False

    def __post_init__(self) -> None:
        require(self.cutoff > 0, "model.cutoff must be above 0")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        ratios = likelihood_ratio(cluster.text)
        # A trace of the ratio itself breaks ties, and ranks texts too short to have a signature.
        weights = (ratios > self.cutoff) + 1e-3 * ratios / (ratios + self.cutoff)
        return Ranking(density(cluster.text, weights), term_weights=weights)


CHOICE = TsSum
