"""The order in which chosen sentences read best."""

import numpy as np

from gistgraph.graphs.adg import discourse_edges, name_mentions
from gistgraph.selection.selector import Candidate
from gistgraph.text.analysis import ClusterText


def reading_order(text: ClusterText, scores: np.ndarray, chosen: list[Candidate]) -> list[Candidate]:
    """Keep each document's own order. Open with a salient lead, then follow time and the discourse graph."""
    chosen = sorted(chosen, key=lambda candidate: candidate.sentence)
    sentences = [candidate.sentence for candidate in chosen]
    documents = text.document_of[sentences]
    if len(set(documents)) < 2:
        return chosen
    excerpt = text.excerpt(sentences)
    follows = discourse_edges(excerpt).toarray()
    full, short = (excerpt.count_tokens(mask) for mask in name_mentions(excerpt))
    introduces = (full @ short.T).toarray() > 0
    np.fill_diagonal(introduces, False)
    age = np.unique(text.document_age[documents], return_inverse=True)[1]
    lateness = age / age.max()
    opening = 1 / (1 + text.position[sentences]) + scores[sentences] / (scores[sentences].max() or 1) - lateness / 2
    order: list[int] = []
    waiting = np.ones(len(chosen), dtype=bool)
    while waiting.any():
        left = np.flatnonzero(waiting)
        heads = left[np.unique(documents[left], return_index=True)[1]]
        if order:
            merit = 0.3 * follows[order[-1]].clip(0, 2) + 0.6 * (documents == documents[order[-1]]) - lateness
            merit += 0.4 / (1 + text.position[sentences])
        else:
            merit = opening
        # A surname should wait for the sentence that gives the full name.
        merit = merit - (introduces[waiting].any(axis=0) & ~introduces[~waiting].any(axis=0))
        order.append(int(heads[np.argmax(merit[heads])]))
        waiting[order[-1]] = False
    return [chosen[i] for i in order]
