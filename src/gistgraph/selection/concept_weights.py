"""Concept weights for rankers that only score sentences."""

import numpy as np

from gistgraph.text.analysis import ClusterText

_PASSAGE_SENTENCES = 4
_ROUTINE = "said say Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
"""In every report, and in few summaries."""


def weights_from_scores(text: ClusterText, scores: np.ndarray) -> np.ndarray:
    """[C, 2] from the sum, over documents, of the best score of a sentence that holds the concept.

    One or two documents cannot vote, so their passages stand in. The constants were chosen on DUC 2003 and TAC 2010.
    """
    concepts, held = text.concepts, text.concepts.counts.tocoo()
    few = len(np.unique(text.document_of)) < 3
    voter = np.cumsum(text.position % _PASSAGE_SENTENCES == 0) - 1 if few else text.document_of
    votes, vote_of = np.unique(voter[held.row] * len(concepts) + held.col, return_inverse=True)
    best = np.zeros(len(votes))
    np.maximum.at(best, vote_of, scores[held.row])
    weights = np.bincount(votes % len(concepts), best, len(concepts)) ** 1.5
    # A lone vote keeps a little weight, so that documents with nothing in common still get a summary.
    weights[np.bincount(votes % len(concepts), minlength=len(concepts)) < 2] *= 0.5 if few else 0.02
    routine = np.isin(np.arange(concepts.terms), text.encode(_ROUTINE))
    weights[routine[concepts.first] | routine[concepts.last]] *= 0.2
    weights[text.is_stop[concepts.first] | text.is_stop[concepts.last]] *= 0.55
    weights[~concepts.is_bigram] *= 0.75
    # A summary names its main subjects more than once.
    return np.column_stack([weights, 0.3 * weights * ~concepts.is_bigram])
