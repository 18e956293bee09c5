"""A cluster's content words as the LDA models read them, and the way from their estimates back to `Topics`."""

from typing import NamedTuple

import numpy as np

from gistgraph.text.analysis import ClusterText

BACKGROUND, DOCUMENT, ASPECT = range(3)


class Bags(NamedTuple):
    """T content tokens of W words in S = N + 1 sentences and M documents.

    Sentence 0 is the query, perhaps empty, and is document 0 by itself. Indices are unsigned, which spares the
    kernels numba's check for negative ones.
    """

    terms: np.ndarray
    """[W] the cluster's term for each word."""
    word: np.ndarray
    """[T] indices of `terms`."""
    pair: np.ndarray
    """[T] a number for each distinct (document, word), so that no table of documents by words is needed."""
    sentence_start: np.ndarray
    """[S + 1] offsets of tokens."""
    document_start: np.ndarray
    """[M + 1] offsets of sentences."""

    @property
    def token_sentence(self) -> np.ndarray:
        return _owners(self.sentence_start)

    @property
    def sentence_document(self) -> np.ndarray:
        return _owners(self.document_start)


def _owners(starts: np.ndarray) -> np.ndarray:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def bags_of(text: ClusterText) -> Bags:
    content = ~text.is_stop[text.token_term]
    terms, word = np.unique(np.r_[text.query_terms, text.token_term[content]], return_inverse=True)
    sentence = np.r_[np.zeros_like(text.query_terms), text.token_sentence[content] + 1]
    document = np.unique(np.r_[-1, text.document_of], return_inverse=True)[1]
    pair = np.unique(document[sentence] * len(terms) + word, return_inverse=True)[1]
    sentence_start = np.searchsorted(sentence, np.arange(len(text) + 2))
    document_start = np.searchsorted(document, np.arange(document[-1] + 2))
    return Bags(*(part.astype(np.uint32) for part in (terms, word, pair, sentence_start, document_start)))


def log_likelihood(bags: Bags, phi: np.ndarray, aspect: np.ndarray) -> np.ndarray:
    """[S, K] Eq. 5 from phi [K, W] and the mask [T] of aspect words; -inf for a sentence that has none."""
    from scipy import sparse

    used = aspect.astype(float)
    query = used[: bags.sentence_start[1]]
    if not query.any():
        query[:] = 1
    shape = (len(bags.sentence_start) - 1, len(bags.terms))
    words = sparse.csr_array((used, bags.word, bags.sentence_start), shape=shape)
    return np.where((words @ np.ones(shape[1]) > 0)[:, None], words @ np.log(phi.T), -np.inf)


def over_terms(bags: Bags, phi: np.ndarray, size: int) -> np.ndarray:
    """[..., W] to [..., V], with zeros for stop words."""
    spread = np.zeros((*phi.shape[:-1], size))
    spread[..., bags.terms] = phi
    return spread


def one_role(role: int, size: int) -> np.ndarray:
    """[V, 3] with every term certainly in `role`."""
    return np.tile(np.eye(3)[role], (size, 1))
