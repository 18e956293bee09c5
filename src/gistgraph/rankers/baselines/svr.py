"""Support vector regression on sentence features (Li et al. 2007)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.evaluation.rouge import sentence_recalls
from gistgraph.rankers.baselines.words import centroid_cosine, density, per_word, query_cosine
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking
from gistgraph.text.analysis import ClusterText
from gistgraph.text.tags import WordClass

_SENTENCES_AT_ONCE = 1000


@dataclass(frozen=True, kw_only=True)
class Svr(Ranker):
    c: float = 1.0
    epsilon: float = 0.3
    gamma: float = 0.03
    """Of the radial kernel."""
    examples: int = 4000
    """The most sentences to train on, taken evenly, since training time grows with their square."""

    selector = "mmr"
    trained = True

    def __post_init__(self) -> None:
        require(self.c > 0 and self.gamma > 0, "model.c and model.gamma must be above 0")
        require(self.epsilon >= 0 and self.examples >= 1, "model.epsilon must be at least 0, examples at least 1")

    def fit(self, examples: Sequence[Prepared]) -> Learned:
        from sklearn.svm import SVR

        features = np.vstack([sentence_features(example.text) for example in examples])
        targets = np.concatenate([self._targets(example) for example in examples])
        taken = np.linspace(0, len(targets) - 1, min(self.examples, len(targets)), dtype=int)
        machine = SVR(C=self.c, epsilon=self.epsilon, gamma=self.gamma).fit(features[taken], targets[taken])
        return Learned({"svr.vectors": machine.support_vectors_, "svr.weights": machine.dual_coef_[0]})

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        features = sentence_features(cluster.text)
        parts = np.split(features, range(_SENTENCES_AT_ONCE, len(features), _SENTENCES_AT_ONCE))
        scores = np.concatenate([self._predict(part, learned) for part in parts])
        return Ranking(scores - scores.min())

    def _predict(self, features: np.ndarray, learned: Learned) -> np.ndarray:
        """Without the intercept, which changes no order."""
        vectors = learned.weights["svr.vectors"]
        distances = (features**2).sum(axis=1)[:, None] - 2 * features @ vectors.T + (vectors**2).sum(axis=1)
        return np.exp(-self.gamma * distances) @ learned.weights["svr.weights"]

    def _targets(self, example: Prepared) -> np.ndarray:
        """[N] ROUGE-1 plus ROUGE-2 per word, standardised within the cluster."""
        text = example.text
        recalls = sentence_recalls([sentence.text for sentence in text.sentences], example.references, None)
        return _standardized(per_word(text, recalls.sum(axis=1)))


def sentence_features(text: ClusterText) -> np.ndarray:
    """[N, 9] standardised within the cluster. The three about the query are 0 without one."""
    in_query = 1.0 * np.isin(np.arange(len(text.terms)), text.query_terms)
    names = text.count_tokens((text.token_class == WordClass.PROPER) & ~text.is_stop[text.token_term])
    spread = (text.document_counts > 0).sum(axis=0) / len(text.documents)
    direct = query_cosine(text)
    columns = [
        direct,
        (names > 0) @ in_query,
        text.tfidf @ (text.tfidf.T @ direct),
        centroid_cosine(text),
        density(text, spread**2),
        names.sum(axis=1) / text.lengths,
        text.counts.sum(axis=1) / np.diff(text.token_start),
        1 / (1 + text.position),
        np.log(text.lengths),
    ]
    return _standardized(np.column_stack(columns))


def _standardized(values: np.ndarray) -> np.ndarray:
    return (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-9)


CHOICE = Svr
