"""RegSum (Hong and Nenkova 2014): logistic regression for the chance that a word is used in a reference."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistgraph.errors import InputError, require
from gistgraph.rankers.baselines.keywords import keyword_features
from gistgraph.rankers.baselines.words import density
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking


@dataclass(frozen=True, kw_only=True)
class RegSum(Ranker):
    c: float = 0.1
    """The inverse strength of the L2 penalty."""

    selector = "mmr"
    trained = True

    def __post_init__(self) -> None:
        require(self.c > 0, "model.c must be above 0")

    def fit(self, examples: Sequence[Prepared]) -> Learned:
        from sklearn.linear_model import LogisticRegression

        features = np.vstack([keyword_features(e.text)[~e.text.is_stop] for e in examples])
        labels = np.concatenate([_in_references(e)[~e.text.is_stop] for e in examples])
        if labels.all() or not labels.any():
            raise InputError("regsum needs training references that use some of their documents' words, but not all")
        model = LogisticRegression(C=self.c, solver="newton-cholesky").fit(features, labels)
        return Learned({"regsum.regression": np.append(model.coef_[0], model.intercept_)})

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        text, regression = cluster.text, learned.weights["regsum.regression"]
        logits = keyword_features(text) @ regression[:-1] + regression[-1]
        chances = np.exp(-np.logaddexp(0, -logits)) * ~text.is_stop
        return Ranking(density(text, chances), term_weights=chances)


def _in_references(example: Prepared) -> np.ndarray:
    """[V]"""
    return np.isin(np.arange(len(example.text.terms)), example.text.encode(" ".join(example.references)))


CHOICE = RegSum
