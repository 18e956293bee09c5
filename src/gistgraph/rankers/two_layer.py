"""Query-focused ranking on the two-layer sentence and topic graph (Li and Li 2014)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.errors import GistgraphWarning, require
from gistgraph.graphs.relevance import document_focus
from gistgraph.graphs.two_layer import as_printed, repaired
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class TwoLayer(Ranker):
    a: float = 0.8
    """The weight of edges within a layer against edges between the layers. At 1, topics have no edges to sentences."""
    damping: float = 0.99
    repaired: bool = True
    """False builds the edges of Eq. 7 to 9 as printed, and divides them by their spectral radius."""
    background: float = 1.0
    """How much more a term counts for being a background word of the topic model. Repaired edges only."""
    focus: bool = True
    """Mute documents that are not about the query, which damping near 1 would let in."""
    tolerance: float = 1e-4
    max_iterations: int = 5000
    power: float = 2.0
    """Coverage selection raises scores to this."""

    topics = "slda"
    selector = "coverage"

    def __post_init__(self) -> None:
        require(0 <= self.a <= 1, "model.a must be from 0 to 1")
        require(0 < self.damping < 1, "model.damping must be above 0 and below 1")
        require(self.tolerance > 0 and self.max_iterations >= 1, "model.tolerance and max_iterations must be positive")
        require(self.power > 0 and self.background >= 0, "model.power must be above 0, model.background at least 0")

    def matrices(self, cluster: Prepared) -> list[tuple[sparse.csr_array, sparse.csr_array]]:
        """For each chain of the topic model, F and R of the damped iteration matrix F Fᵀ + R."""
        text, topics = cluster.text, cluster.topics
        assert topics is not None and cluster.topic_model is not None
        term_weights = 1 + self.background * topics.roles[:, 0]
        found = []
        for chain in range(len(topics.phi)):
            if self.repaired:
                graph = repaired(text, topics, chain, term_weights)
            else:
                graph = as_printed(text, topics, chain, cluster.topic_model.generative)
            factor, rest = graph.iteration_matrix(self.a)
            scale = self.damping / (1 if self.repaired else _spectral_radius(factor, rest))
            found.append((np.sqrt(scale) * factor, scale * rest))
        return found

    def ranking(self, cluster: Prepared, chains: Sequence[np.ndarray], converged: bool) -> Ranking:
        """From the solved node scores of each chain."""
        if not converged:
            message = f"the propagation had not converged after {self.max_iterations} iterations"
            warnings.warn(f"{message}; raise model.max_iterations", GistgraphWarning, stacklevel=2)
        text = cluster.text
        scores = np.mean([nodes[1 : len(text) + 1] for nodes in chains], axis=0).clip(0)
        if self.focus:
            scores *= document_focus(text)[text.document_of]
        return Ranking(scores, power=self.power)

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        from torch_geometric.data import Batch

        from gistgraph.rankers.devices import best_device
        from gistgraph.rankers.fixed_point import FixedPoint, LinearSystem

        systems = Batch.from_data_list([LinearSystem.of(*pair) for pair in self.matrices(cluster)])
        solution = FixedPoint(self.tolerance, self.max_iterations)(systems.to(best_device()))
        return self.ranking(cluster, [nodes.cpu().numpy() for nodes in solution.scores], bool(solution.converged.all()))


def _spectral_radius(factor: sparse.csr_array, rest: sparse.csr_array) -> float:
    from scipy.sparse.linalg import LinearOperator, eigsh

    if not (factor.count_nonzero() or rest.count_nonzero()):
        return 1.0
    matrix = LinearOperator(rest.shape, lambda x: factor @ (factor.T @ x) + rest @ x, dtype=float)
    return float(eigsh(matrix, k=1, which="LA", v0=np.ones(rest.shape[0]), return_eigenvectors=False)[0])


CHOICE = TwoLayer
