"""Manifold ranking (Wan, Yang and Xiao 2007): scores spread from the query over one layer of sentences."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.errors import require
from gistgraph.rankers.baselines.walks import MOST_DAMPING, Product, propagate
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, kw_only=True)
class Manifold(Ranker):
    damping: float = 0.95
    """The paper's α."""
    within: float = 0.3
    """Its λ1: the weight of an edge within a document, against 1 for an edge between two."""

    selector = "diversity"

    def __post_init__(self) -> None:
        require(0 < self.damping <= MOST_DAMPING, f"model.damping must be above 0 and at most {MOST_DAMPING}")
        require(0 < self.within <= 1, "model.within must be above 0 and at most 1")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        affinity, nodes = self._affinity(cluster.text), np.arange(len(cluster.text) + 1)
        degrees = affinity(np.ones(len(nodes)))
        scale = (degrees > 1e-9) / np.sqrt(np.maximum(degrees, 1e-9))
        return Ranking(propagate(lambda f: scale * affinity(scale * f), 1.0 * (nodes == 0), self.damping)[1:])

    def _affinity(self, text: ClusterText) -> Product:
        """W, with an empty diagonal. Node 0 is the query, or without one the centroid."""
        query = text.vector(text.query) if text.query else text.tfidf.sum(axis=0)
        query = sparse.csr_array(query[None] / (np.linalg.norm(query) or 1.0))
        vectors = sparse.vstack([query, text.tfidf], format="csr")
        local = _by_document(vectors, np.r_[0, text.document_of + 1])
        own = self.within * vectors.power(2).sum(axis=1)
        return lambda f: vectors @ (vectors.T @ f) - (1 - self.within) * (local @ (local.T @ f)) - own * f


def _by_document(vectors: sparse.csr_array, documents: np.ndarray) -> sparse.csr_array:
    """Gives each document columns of its own, so that rows of different documents have product 0."""
    entries = vectors.tocoo()
    keys, columns = np.unique(documents[entries.row] * vectors.shape[1] + entries.col, return_inverse=True)
    return sparse.csr_array((entries.data, (entries.row, columns)), shape=(vectors.shape[0], len(keys)))


CHOICE = Manifold
