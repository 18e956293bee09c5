"""The GRU+GCN salience model (Yasunaga et al. 2017)."""

from dataclasses import dataclass

from gistgraph.errors import require
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class Gcn(Ranker):
    hidden: int = 300
    layers: int = 3
    alpha: float = 40.0
    """How sharply the target favours sentences of high ROUGE (section 3.6)."""
    features: bool = True
    """Add position, length and centrality to each sentence's embedding. Not in the paper, nor are the next three."""
    brevity: float = 0.5
    """The target is a sentence's ROUGE over its length to this power, since recall alone favours long sentences."""
    residual: bool = True
    dropout: float = 0.5
    power: float = 0.5
    """Coverage selection raises salience to this."""

    graph = "pdg"
    selector = "coverage"
    reads_query = False
    trained = True
    embeddings = "trained"

    def __post_init__(self) -> None:
        require(self.hidden >= 1 and self.layers >= 0, "model.hidden must be at least 1 and model.layers at least 0")
        require(self.alpha > 0 and self.power > 0, "model.alpha and model.power must be above 0")
        require(0 <= self.brevity <= 1, "model.brevity must be from 0 to 1")
        require(0 <= self.dropout < 1, "model.dropout must be at least 0 and below 1")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        from gistgraph.rankers.gcn_network import salience

        return Ranking(salience(self, cluster, learned), power=self.power)


CHOICE = Gcn
