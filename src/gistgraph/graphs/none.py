"""No edges: the GCN paper's plain GRU."""

from dataclasses import dataclass

from scipy import sparse

from gistgraph.graphs.sentence_graph import SentenceGraph, Weights
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, kw_only=True)
class NoGraph(SentenceGraph):
    def build(self, text: ClusterText, weights: Weights) -> sparse.csr_array:
        return sparse.csr_array((len(text), len(text)))


CHOICE = NoGraph
