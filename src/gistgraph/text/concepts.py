"""Concepts: the stemmed unigrams and bigrams that a summary can cover."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.text.tfidf import count_matrix


@dataclass(frozen=True, eq=False)
class Concepts:
    """C concepts over V terms. The first V are the terms themselves; the bigrams follow."""

    first: np.ndarray
    """[C] each concept's first term."""
    last: np.ndarray
    """[C] its last term, the same for a unigram."""
    counts: sparse.csr_array
    """[N, C] occurrences in each sentence."""
    terms: int
    bigram_keys: np.ndarray

    def __len__(self) -> int:
        return len(self.first)

    @property
    def is_bigram(self) -> np.ndarray:
        return np.arange(len(self)) >= self.terms

    def find(self, terms: np.ndarray) -> np.ndarray:
        """The concepts in a sequence of terms, with repeats. Unknown terms are -1."""
        known = terms >= 0
        keys = (terms[:-1] * self.terms + terms[1:])[known[:-1] & known[1:]]
        places = np.searchsorted(self.bigram_keys, keys)
        inside = places < len(self.bigram_keys)
        found = places[inside][self.bigram_keys[places[inside]] == keys[inside]]
        return np.concatenate([terms[known], self.terms + found])


def find_concepts(token_term: np.ndarray, token_sentence: np.ndarray, sentences: int, terms: int) -> Concepts:
    joined = token_sentence[1:] == token_sentence[:-1]
    keys, bigram = np.unique((token_term[:-1] * terms + token_term[1:])[joined], return_inverse=True)
    rows = np.concatenate([token_sentence, token_sentence[1:][joined]])
    counts = count_matrix(rows, np.concatenate([token_term, terms + bigram]), (sentences, terms + len(keys)))
    unigrams = np.arange(terms)
    return Concepts(np.r_[unigrams, keys // terms], np.r_[unigrams, keys % terms], counts, terms, keys)
