"""The concept model: for each unigram and bigram, the chance that a person's summary would hold it."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.graphs.concept_graph import ConceptGraph, concept_graph
from gistgraph.rankers.concept_inference import predict
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking
from gistgraph.text.analysis import ClusterText

_TOPIC_BREADTH = 0.45
"""A query this broad names the whole cluster's topic. Matching it would only make every sentence repeat it."""


@dataclass(frozen=True, kw_only=True)
class Concept(Ranker):
    hidden: int = 64
    members: int = 3
    """Networks whose predictions are averaged."""
    rounds: int = 2
    """How often messages pass from sentences to their concepts."""
    levels: int = 4
    """A concept's first to this-manyth occurrence in a summary each have a weight."""
    unigrams: float = 0.35
    """The worth of a unigram against that of an equally likely bigram."""
    obedience: float = 0.5
    """What matching a narrow query adds to a sentence, against what the best sentences' concepts are worth."""

    selector = "coverage"
    trained = True

    def __post_init__(self) -> None:
        require(self.hidden >= 8 and self.rounds >= 0, "model.hidden must be at least 8 and model.rounds at least 0")
        require(min(self.members, self.levels) >= 1, "model.members and model.levels must be at least 1")
        require(min(self.unigrams, self.obedience) >= 0, "model.unigrams and model.obedience must be at least 0")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        graph = concept_graph(cluster.text, cluster.words)
        return self.ranking(cluster.text, graph, *predict(graph, learned.weights, self.members, self.rounds))

    def ranking(self, text: ClusterText, graph: ConceptGraph, chances: np.ndarray, lone: np.ndarray) -> Ranking:
        """From the chances [C, L] of the graph's concepts, and [N] of each bigram that only one sentence has."""
        held = text.concepts.counts > 0
        weights = np.zeros((len(text.concepts), self.levels), dtype=np.float32)
        weights[:, 0] = held.T @ lone
        weights[graph.kept] = chances
        weights[: text.concepts.terms] *= self.unigrams
        # Function words would make every long sentence look salient.
        content = ~(text.is_stop[text.concepts.first] & text.is_stop[text.concepts.last])
        lengths = np.maximum(text.lengths, 8)
        narrowness = max(0, 1 - graph.breadth / _TOPIC_BREADTH) ** 2
        word_worth = (
            self.obedience * narrowness * graph.relevance * np.sort(held @ weights[:, 0] / lengths)[-20:].mean()
        )
        scores = (held @ (weights[:, 0] * content) + word_worth * text.lengths) / lengths**0.6
        return Ranking(scores * np.where(graph.focus > 0.01, graph.focus, 0), weights, word_worth=word_worth)


CHOICE = Concept
