"""What every topic model takes and gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True)
class Topics:
    """C chains of K topics over a cluster's V terms and N sentences.

    Topic labels permute between chains, so only label-free things may be averaged over the first axis.
    """

    phi: np.ndarray
    """[C, K, V] each topic's distribution over terms (Eq. 4), or a sentence cluster's tf-idf centroid, summing to 1."""
    affinity: np.ndarray
    """[C, N + 1, K] log similarity of sentence and topic (Eq. 5). Row 0 is the query; -inf means no edge."""
    roles: np.ndarray
    """[V, 3] the probability that a term is a background, a document-specific or an aspect word."""


@dataclass(frozen=True, kw_only=True)
class TopicModel(ABC):
    k: int = 12

    generative = True
    """False for the clusterings, whose sentence edges the paper takes from tf-idf cosine."""

    def __post_init__(self) -> None:
        require(1 <= self.k <= 1000, "topics.k must be between 1 and 1,000")

    @abstractmethod
    def fit(self, text: ClusterText, seed: int) -> Topics:
        """Safe to call from several threads at once."""
