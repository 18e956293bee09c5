"""HierSum (Haghighi and Vanderwende 2009): KL selection towards the general content of a topic model.

Each content word comes from general English, its document's own vocabulary, the cluster's general content, or its
sentence's subtopic, which tends to be that of the neighbouring sentences. The paper samples these assignments; here
they are expectations, updated together (CVB0, Asuncion et al. 2009), so the result needs no seed.
"""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.rankers.baselines.kl import aimed_at
from gistgraph.rankers.ranker import Learned, Prepared, Ranker, Ranking
from gistgraph.text.analysis import ClusterText

_BACKGROUND, _DOCUMENT, _GENERAL = range(3)
_SPECIFIC = slice(3, None)
_ROLE_PRIORS = (10, 5, 2, 0.25)
"""A sentence's pseudo-counts of background, document, general and specific words."""
_WORD_PRIOR = 0.1


@dataclass(frozen=True, kw_only=True)
class HierSum(Ranker):
    subtopics: int = 3
    """0 gives the paper's simpler TopicSum."""
    stickiness: float = 0.75
    """The chance that a sentence keeps the subtopic of the one before it."""
    iterations: int = 30

    selector = "kl"
    reads_query = False

    def __post_init__(self) -> None:
        require(self.subtopics >= 0, "model.subtopics must be at least 0")
        require(self.iterations >= 1, "model.iterations must be at least 1")
        require(0 <= self.stickiness < 1, "model.stickiness must be at least 0 and below 1")

    def rank(self, cluster: Prepared, learned: Learned) -> Ranking:
        return aimed_at(cluster.text, self.general_content(cluster.text))

    def general_content(self, text: ClusterText) -> np.ndarray:
        """[V] the expected share of each term among the words of general content."""
        tokens = _Tokens.of(text)
        if not len(tokens.term):
            return np.zeros(len(text.terms))
        # Subtopics start as equal stretches of each document, which breaks their symmetry.
        stretch = self.subtopics * text.position // np.bincount(text.document_of)[text.document_of]
        subtopic = 1.0 * (stretch == np.arange(self.subtopics)[:, None])
        shares = np.vstack([np.ones((3, len(tokens.term))), subtopic[:, tokens.sentence]])
        shares /= shares.sum(axis=0)
        for _ in range(self.iterations):
            weights = self._weights(tokens, shares)
            if self.subtopics:
                subtopic = self._subtopics(text, tokens, weights, subtopic)
                weights[_SPECIFIC] *= subtopic[:, tokens.sentence]
            shares = weights / weights.sum(axis=0)
        return np.bincount(tokens.term, shares[_GENERAL], len(text.terms)) / shares[_GENERAL].sum()

    def _weights(self, tokens: "_Tokens", shares: np.ndarray) -> np.ndarray:
        """[3 + K, T] P(role | sentence) · P(word | role) given the other tokens, were each subtopic the sentence's."""
        mass, own = _WORD_PRIOR * tokens.vocabulary, shares[_DOCUMENT]
        words = [tokens.background, (_others(own, tokens.pair) + _WORD_PRIOR) / (_others(own, tokens.document) + mass)]
        words += [(_others(row, tokens.term) + _WORD_PRIOR) / (row.sum() - row + mass) for row in shares[_GENERAL:]]
        merged = [*shares[:3], shares[_SPECIFIC].sum(axis=0)]
        roles = [_others(row, tokens.sentence) + prior for row, prior in zip(merged, _ROLE_PRIORS, strict=True)]
        return np.array(words) * np.array(roles[:3] + roles[3:] * self.subtopics)

    def _subtopics(self, text: ClusterText, tokens: "_Tokens", weights: np.ndarray, current: np.ndarray) -> np.ndarray:
        """[K, N] from each sentence's words and its two neighbours."""
        likelihoods = np.log(weights[:3].sum(axis=0) + weights[_SPECIFIC])
        logs = np.array([np.bincount(tokens.sentence, row, len(text)) for row in likelihoods])
        pull = np.log(self.stickiness * current + (1 - self.stickiness) / self.subtopics)
        joined = text.position[1:] > 0
        logs[:, 1:] += joined * pull[:, :-1]
        logs[:, :-1] += joined * pull[:, 1:]
        odds = np.exp(logs - logs.max(axis=0))
        return odds / odds.sum(axis=0)


@dataclass(frozen=True, eq=False)
class _Tokens:
    """The T content tokens."""

    term: np.ndarray
    sentence: np.ndarray
    document: np.ndarray
    pair: np.ndarray
    """A number for each distinct (document, term)."""
    background: np.ndarray
    vocabulary: int

    @classmethod
    def of(cls, text: ClusterText) -> "_Tokens":
        content = ~text.is_stop[text.token_term]
        term, sentence = text.token_term[content], text.token_sentence[content]
        document = text.document_of[sentence]
        pair = np.unique(document * len(text.terms) + term, return_inverse=True)[1]
        # About half of running English is stop words, which the model leaves out.
        return cls(term, sentence, document, pair, 2 * text.background[term], int((~text.is_stop).sum()))


def _others(shares: np.ndarray, group: np.ndarray) -> np.ndarray:
    """[T] the sum over each token's group, without the token itself."""
    return np.bincount(group, shares)[group] - shares


CHOICE = HierSum
