"""LexRank (Erkan and Radev 2004): PageRank over tf-idf cosine."""

from dataclasses import dataclass

from scipy import sparse

from gistgraph.errors import require
from gistgraph.graphs.pairs import shared_weight
from gistgraph.rankers.baselines.walks import MOST_DAMPING, Product, pagerank
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class LexRank(Ranker):
    threshold: float = 0.0
    """Above 0, sentences with a higher cosine are joined by edges of equal weight. 0 is continuous LexRank."""
    damping: float = 0.85

    selector = "mmr"
    reads_query = False

    def __post_init__(self) -> None:
        require(0 <= self.threshold < 1, "model.threshold must be at least 0 and below 1")
        require(0 <= self.damping <= MOST_DAMPING, f"model.damping must be from 0 to {MOST_DAMPING}")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        return Ranking(pagerank(self._similarity(cluster.text.tfidf), len(cluster.text), self.damping))

    def _similarity(self, vectors: sparse.csr_array) -> Product:
        """As in the paper, a sentence is its own neighbour."""
        if not self.threshold:
            return lambda scores: vectors @ (vectors.T @ scores)
        edges = sparse.csr_array(shared_weight(vectors, vectors, self.threshold) > 0, dtype=float)
        has_terms = vectors.sum(axis=1) > 0
        return lambda scores: edges @ scores + has_terms * scores


CHOICE = LexRank
