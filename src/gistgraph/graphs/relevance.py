"""How much each document has to do with the query."""

import numpy as np

from gistgraph.text.analysis import ClusterText
from gistgraph.text.tfidf import unit_rows

_UNRELATED_TO_RELATED = (0.3, 0.45)
"""Chosen on piles of TAC 2010 and DUC 2006 clusters."""


def rarity(text: ClusterText) -> np.ndarray:
    """[V] how unusual each content term is in general English."""
    return np.maximum(-np.log10(text.background) - 2.5, 0.1) * ~text.is_stop


def document_focus(text: ClusterText) -> np.ndarray:
    """[D] 1 for documents that match the query or resemble those that do, falling to 0 for the rest."""
    if not text.query:
        return np.ones(len(text.documents))
    counts, weights, terms = text.document_counts, rarity(text), np.unique(text.query_terms)
    found = counts[:, terms].toarray()
    lengths = counts.sum(axis=1)
    # BM25's saturation, so that one query word many times counts less than all of them.
    saturated = found / (found + 1.2 * (0.5 + 0.5 * lengths / lengths.mean())[:, None])
    direct = saturated @ (weights[terms] * np.sqrt(np.log1p(found.sum(axis=0))))
    direct /= direct.max()
    vectors, seeds = unit_rows(counts.log1p(), weights**2), direct**5
    centre = vectors.T @ seeds
    # A document's likeness to itself is left out, or one chance match would vouch for itself.
    likeness = (vectors @ centre - seeds * (lengths > 0)) / np.maximum(seeds.sum() - seeds, 0.5)
    typical = np.average(likeness, weights=seeds)
    evidence = np.maximum(likeness / max(typical, 0.05), direct**4)
    return np.interp(evidence, _UNRELATED_TO_RELATED, (0, 1))
