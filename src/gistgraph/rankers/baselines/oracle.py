"""An upper bound for extraction. It READS THE REFERENCES, so it is no summarizer."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import InputError, require
from gistgraph.evaluation.rouge import RougeSettings
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking

_LEVELS = 6
"""Repeats of a concept past this many earn nothing."""


@dataclass(frozen=True, kw_only=True)
class Oracle(Ranker):
    """A concept's l-th use is worth the number of references that use it l times or more, as in ROUGE's recall."""

    bigrams: float = 0.8
    """The weight of ROUGE-2 in the objective; ROUGE-1 has the rest."""

    selector = "oracle"
    reads_query = False
    reads_references = True

    def __post_init__(self) -> None:
        require(0 <= self.bigrams <= 1, "model.bigrams must be from 0 to 1")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        if not cluster.references:
            raise InputError("model=oracle needs reference summaries")
        text, concepts, cut = cluster.text, cluster.text.concepts, RougeSettings(words=cluster.words).cut
        weights = np.zeros((len(concepts), _LEVELS))
        for reference in cluster.references:
            found, uses = np.unique(concepts.find(text.encode(cut(reference))), return_counts=True)
            weights[found] += uses[:, None] > np.arange(_LEVELS)
        weights *= np.where(concepts.is_bigram, self.bigrams, 1 - self.bigrams)[:, None]
        return Ranking((concepts.counts > 0) @ weights[:, 0] / np.sqrt(text.lengths), weights)


CHOICE = Oracle
