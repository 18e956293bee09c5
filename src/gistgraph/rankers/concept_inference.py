"""The concept network's forward pass in NumPy, so that summarizing never imports torch. See concept_network.py."""

import numpy as np

from gistgraph.graphs.concept_graph import ConceptGraph
from gistgraph.graphs.sentence_graph import Weights


def predict(graph: ConceptGraph, weights: Weights, members: int, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The members' mean chances: [C, L] for concepts, and [N] for the bigrams that only one sentence has."""
    inputs = [_standardized(getattr(graph, kind), weights, kind) for kind in ("sentences", "concepts", "words")]
    outputs = [_Member(graph, weights, f"network.members.{i}.").forward(*inputs, rounds=rounds) for i in range(members)]
    concepts, lone = (np.mean([_sigmoid(logits) for logits in part], axis=0) for part in zip(*outputs, strict=True))
    return concepts, lone


def _standardized(features: np.ndarray, weights: Weights, kind: str) -> np.ndarray:
    low, high, mean, deviation = weights[f"network.scales.{kind}.statistics"]
    return (features.clip(low, high) - mean) / deviation


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(np.minimum(-logits, 50)))


class _Member:
    def __init__(self, graph: ConceptGraph, weights: Weights, prefix: str) -> None:
        self.graph, self.weights, self.prefix = graph, weights, prefix

    def linear(self, name: str, *inputs: np.ndarray) -> np.ndarray:
        """Of the inputs side by side, without copying them together."""
        weight, start = self.weights[f"{self.prefix}{name}.weight"], inputs[0].shape[1]
        output = inputs[0] @ weight[:, :start].T
        for part in inputs[1:]:
            output += part @ weight[:, start : start + part.shape[1]].T
            start += part.shape[1]
        output += self.weights[f"{self.prefix}{name}.bias"]
        return output

    def layer(self, name: str, *inputs: np.ndarray) -> np.ndarray:
        output = self.linear(name, *inputs)
        return np.maximum(output, 0, out=output)

    def forward(
        self, sentences: np.ndarray, concepts: np.ndarray, words: np.ndarray, *, rounds: int
    ) -> tuple[np.ndarray, np.ndarray]:
        graph = self.graph
        embedded = self.weights[f"{self.prefix}closed_words.weight"][graph.closed_word]
        words = self.layer("word", words, embedded, concepts[: len(words)])
        concepts = self.layer("concept", concepts, words[graph.ends[0]], words[graph.ends[1]])
        sentences = self.layer("sentence", sentences)
        sizes = graph.holders.sum(axis=0)[:, None]
        for i in range(rounds):
            if i:
                gathered = graph.holders.T @ self.layer(f"reports.{i - 1}", concepts) / np.sqrt(sizes) / 4
                sentences = self.layer(f"updates.{i - 1}", sentences, gathered)
            votes = _sigmoid(self.linear(f"gates.{i}", sentences)) * graph.focus[:, None]
            tally = graph.holders @ votes
            shares = tally / (votes.sum(axis=0) + 1e-3)
            concepts += self.layer(
                f"mixers.{i}", concepts, np.log(tally.clip(max=300) + 0.05), np.log(shares + 2e-3) + 4
            )
        return self.linear("output", self.layer("last", concepts)), self.linear("lone", sentences)[:, 0]
