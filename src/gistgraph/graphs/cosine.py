"""The cosine similarity graph (Erkan and Radev 2004)."""

from dataclasses import dataclass

from scipy import sparse

from gistgraph.errors import require
from gistgraph.graphs.pairs import shared_weight
from gistgraph.graphs.sentence_graph import SentenceGraph, Weights, undirected
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, kw_only=True)
class CosineGraph(SentenceGraph):
    threshold: float = 0.2

    def __post_init__(self) -> None:
        require(0 <= self.threshold < 1, "graph.threshold must be at least 0 and below 1")

    def build(self, text: ClusterText, weights: Weights) -> sparse.csr_array:
        return undirected(shared_weight(text.tfidf, text.tfidf, self.threshold).tocsr())


CHOICE = CosineGraph
