"""The Personalized Discourse Graph (Yasunaga et al. 2017, Eq. 1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.errors import require
from gistgraph.graphs.adg import discourse_edges
from gistgraph.graphs.sentence_graph import SentenceGraph, Weights, undirected
from gistgraph.graphs.surface import personalization_features
from gistgraph.text.analysis import ClusterText

_LEAST_SCORE = 1e-3


@dataclass(frozen=True, kw_only=True)
class PersonalizedGraph(SentenceGraph):
    numerator: str = "target"
    """Whose score multiplies edge (u, v): the `target`'s, as Eq. 1 prints it, or the `source`'s, as it sums them."""

    def __post_init__(self) -> None:
        require(self.numerator in ("source", "target"), "graph.numerator must be source or target")

    def fit(self, texts: Sequence[ClusterText], targets: Sequence[np.ndarray]) -> Weights:
        from sklearn.linear_model import LinearRegression

        features = np.vstack([personalization_features(text) for text in texts])
        regression = LinearRegression().fit(features, np.concatenate(targets))
        # Rounding hides the last-bit differences between thread counts, which would defeat the cache.
        return {"pdg.regression": np.append(regression.coef_, regression.intercept_).astype(np.float32)}

    def build(self, text: ClusterText, weights: Weights) -> sparse.csr_array:
        regression = weights["pdg.regression"]
        scores = np.maximum(personalization_features(text) @ regression[:-1] + regression[-1], _LEAST_SCORE)
        return undirected(self.personalize(discourse_edges(text), scores))

    def personalize(self, discourse: sparse.csr_array, scores: np.ndarray) -> sparse.csr_array:
        edges = discourse.tocoo()
        incoming = discourse.T @ scores
        above = scores[edges.row if self.numerator == "source" else edges.col]
        return sparse.csr_array((edges.data * above / incoming[edges.col], (edges.row, edges.col)), shape=edges.shape)


CHOICE = PersonalizedGraph
