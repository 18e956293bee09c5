"""Word statistics that several baselines share. General English stands in for their background corpora."""

import numpy as np

from gistgraph.text.analysis import ClusterText

_ARTICLE_WORDS = 500
_SHORT_WORDS = 12


def probabilities(text: ClusterText) -> np.ndarray:
    """[V] each content term's share of the cluster's content words."""
    counts = text.counts.sum(axis=0)
    return counts / (counts.sum() or 1.0)


def background_idf(text: ClusterText) -> np.ndarray:
    """[V] the inverse document frequency that a term would have if it fell at random among news articles."""
    return -np.log(-np.expm1(-_ARTICLE_WORDS * text.background))


def likelihood_ratio(text: ClusterText) -> np.ndarray:
    """[V] Dunning's −2 log λ against an endless background; 0 for terms no commoner here than there."""
    total = len(text.token_term)
    expected = total * text.background
    found = np.maximum(text.counts.sum(axis=0), expected)
    rest = total - found
    return 2 * (found * np.log(found / expected) + rest * np.log(np.maximum(rest, 1e-9) / (total - expected))).clip(0)


def scaled(values: np.ndarray) -> np.ndarray:
    """With 1 as the highest, unless all are 0."""
    return values / (values.max() or 1.0)


def per_word(text: ClusterText, values: np.ndarray) -> np.ndarray:
    """[N] Being very short earns a sentence nothing."""
    return values / np.maximum(text.lengths, _SHORT_WORDS)


def density(text: ClusterText, term_weights: np.ndarray) -> np.ndarray:
    """[N] the weight of a sentence's distinct content terms, per word."""
    return per_word(text, (text.counts > 0) @ term_weights)


def centroid_cosine(text: ClusterText) -> np.ndarray:
    """[N]"""
    centroid = text.tfidf.sum(axis=0)
    return text.tfidf @ centroid / (np.linalg.norm(centroid) or 1.0)


def query_cosine(text: ClusterText) -> np.ndarray:
    """[N] all 0 without a query."""
    return text.tfidf @ text.vector(text.query or "")
