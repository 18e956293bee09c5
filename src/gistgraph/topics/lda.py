"""Standard LDA by gensim: W-LDA without background or document-specific words (Li and Li 2014, 4.2)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gistgraph.errors import require
from gistgraph.text.analysis import ClusterText
from gistgraph.topics.bags import ASPECT, Bags, bags_of, log_likelihood, one_role, over_terms
from gistgraph.topics.chain import require_prior
from gistgraph.topics.result import TopicModel, Topics


@dataclass(frozen=True, kw_only=True)
class StandardLda(TopicModel):
    alpha: float = 1.0
    word_prior: float = 0.01
    passes: int = 30
    """Rounds of batch variational inference."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_prior("alpha", self.alpha)
        require_prior("word_prior", self.word_prior)
        require(self.passes >= 1, "topics.passes must be at least 1")

    def fit(self, text: ClusterText, seed: int) -> Topics:
        bags, size = bags_of(text), len(text.terms)
        phi = self._phi(bags, seed) if len(bags.word) else np.zeros((self.k, 0))
        affinity = log_likelihood(bags, phi, np.ones(len(bags.word), dtype=bool))
        return Topics(over_terms(bags, phi, size)[None], affinity[None], one_role(ASPECT, size))

    def _phi(self, bags: Bags, seed: int) -> np.ndarray:
        from gensim.models import LdaModel

        model = LdaModel(
            _documents(bags),
            num_topics=self.k,
            id2word={word: str(word) for word in range(len(bags.terms))},
            alpha=float(self.alpha),
            eta=float(self.word_prior),
            passes=self.passes,
            # One update a pass, which replaces the last: the default's shrinking steps suit endless streams.
            update_every=0,
            decay=0.0,
            eval_every=None,
            random_state=seed % 2**32,
            dtype=np.float64,
        )
        return model.get_topics()


def _documents(bags: Bags) -> list[list[tuple[int, int]]]:
    spans = pairwise(bags.sentence_start[bags.document_start])
    counted = (np.unique(bags.word[start:end], return_counts=True) for start, end in spans if start < end)
    return [list(zip(words.tolist(), counts.tolist(), strict=True)) for words, counts in counted]


CHOICE = StandardLda
