"""What every sentence graph is: a symmetric sparse matrix with an empty diagonal and weights up to 1."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.text.analysis import ClusterText

Weights = Mapping[str, np.ndarray]


@dataclass(frozen=True, kw_only=True)
class SentenceGraph(ABC):
    def fit(self, texts: Sequence[ClusterText], targets: Sequence[np.ndarray]) -> Weights:
        """What the graph learns from training clusters and their sentences' ROUGE. It is saved with the model."""
        return {}

    @abstractmethod
    def build(self, text: ClusterText, weights: Weights) -> sparse.csr_array:
        """[N, N]"""


def undirected(directed: sparse.csr_array) -> sparse.csr_array:
    """Average the two directions and scale the heaviest edge to 1 (Yasunaga et al. 2017, section 3.1)."""
    both = sparse.csr_array(directed + directed.T)
    return both / both.data.max() if both.nnz else both
