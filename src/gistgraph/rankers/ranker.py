"""What every ranker takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from scipy import sparse

from gistgraph.graphs.sentence_graph import Weights
from gistgraph.text.analysis import ClusterText
from gistgraph.topics.result import TopicModel, Topics


@dataclass(frozen=True, eq=False)
class Prepared:
    """A cluster with the graph and the topics that its ranker asked for."""

    text: ClusterText
    words: int
    """The length of summary wanted."""
    graph: sparse.csr_array | None = None
    topics: Topics | None = None
    topic_model: TopicModel | None = None
    references: tuple[str, ...] = ()
    """Empty, except in `Ranker.fit` and for a ranker that declares `reads_references`."""


@dataclass(frozen=True, eq=False)
class Learned:
    """What training leaves behind."""

    weights: Weights = field(default_factory=dict)
    vocabulary: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Ranking:
    scores: np.ndarray
    """[N] higher is better, none negative."""
    concept_weights: np.ndarray | None = None
    """[C, L] the worth of covering each of `text.concepts` for the first, second, ... L-th time."""
    word_worth: np.ndarray | None = None
    """[N] what each word of a sentence is worth to coverage selection, beside its concepts."""
    power: float = 1.0
    """Without concept weights, coverage selection derives them from the scores raised to this."""
    term_weights: np.ndarray | None = None
    """[V] the distribution of content terms that a summary should follow, for selectors that weigh words."""


@dataclass(frozen=True, kw_only=True)
class Ranker(ABC):
    """A method's settings. Its fields are the `model.*` keys of the config."""

    graph: ClassVar[str | None] = None
    """The default graph, or None if the method uses none. Likewise the next two."""
    topics: ClassVar[str | None] = None
    embeddings: ClassVar[str | None] = None
    selector: ClassVar[str] = "greedy"
    reads_query: ClassVar[bool] = True
    trained: ClassVar[bool] = False
    reads_references: ClassVar[bool] = False

    def fit(self, examples: Sequence[Prepared]) -> Learned:
        """For `trained` methods that need no gradient descent; the networks have Lightning modules instead."""
        return Learned()

    @abstractmethod
    def rank(self, cluster: Prepared, learned: Learned) -> Ranking: ...
