"""What the concept model knows of each sentence: its place, its manner, its centrality and its bearing on the query."""

import re
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.graphs.relevance import document_focus, rarity
from gistgraph.text.analysis import ClusterText
from gistgraph.text.cues import CONNECTIVE, PRONOUN
from gistgraph.text.tags import WordClass
from gistgraph.text.tfidf import unit_rows

_QUOTATION = re.compile(r"(?:``|[\"“])[^\"“”`]*(?:''|[\"”]|$)")
_SPEAKERS = ("i", "we", "you", "my", "our", "your", "me")
_PASSAGES = (2, 8, 32)


@dataclass(frozen=True, eq=False)
class SentenceFeatures:
    table: np.ndarray
    """[N, F]"""
    focus: np.ndarray
    """[N] how much the sentence's document counts, from 0 to 1."""
    centrality: np.ndarray
    """[N] from 0 to 1, as is the next."""
    relevance: np.ndarray
    """[N, 3] to the query: the sentence's own, its passage's, and that of sentences like it."""


def sentence_features(text: ClusterText) -> SentenceFeatures:
    focus = document_focus(text)[text.document_of]
    vectors = unit_rows(text.tfidf, np.sqrt(rarity(text)))
    central, asked = _centrality(text, vectors, focus), _relevance(text, vectors, focus)
    table = np.column_stack([focus, *_place(text), *_manner(text), *central, *asked])
    return SentenceFeatures(table.astype(np.float32), focus, central[0], np.column_stack(asked[:3]))


def _scaled(values: np.ndarray, focus: np.ndarray) -> np.ndarray:
    return np.minimum(values / max((values * focus).max(), 1e-9), 1)


def _place(text: ClusterText) -> list[np.ndarray]:
    position, size = text.position, np.bincount(text.document_of)[text.document_of]
    dated = len(text.documents) > 1 and all(document.date for document in text.documents)
    age = text.document_age[text.document_of] / max(len(text.documents) - 1, 1) - 0.5
    return [1 / (1 + position), position < 3, np.log1p(position), position / size, np.log(size), age * dated]


def _manner(text: ClusterText) -> list[np.ndarray]:
    tokens = np.diff(text.token_start)
    speakers = [text.term_ids.get((word, True), -1) for word in _SPEAKERS]
    marks = [text.is_stop[text.token_term], np.isin(text.token_term, speakers)]
    marks += [text.token_class == kind for kind in (WordClass.PROPER, WordClass.NUMBER, WordClass.PRONOUN)]
    written = [
        (
            sum(map(len, _QUOTATION.findall(sentence))) / len(sentence),
            bool(PRONOUN.match(sentence)),
            bool(CONNECTIVE.match(sentence)),
            "?" in sentence[-3:],
            "." in sentence[-3:],
        )
        for sentence in (sentence.text for sentence in text.sentences)
    ]
    shares = [np.bincount(text.token_sentence, mark, len(text)) / tokens for mark in marks]
    return [np.log(tokens), *shares, *np.array(written).T]


def _centrality(text: ClusterText, vectors: sparse.csr_array, focus: np.ndarray) -> list[np.ndarray]:
    """Likeness to the other documents, to their leads, and to the sentence's own; then its document's likeness."""
    size = np.bincount(text.document_of)[text.document_of]
    membership = sparse.csr_array((np.ones(len(text)), (text.document_of, np.arange(len(text)))))
    entries = vectors.tocoo()

    def votes(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        by_document = sparse.csr_array((membership * weights) @ vectors)
        by_document.sort_indices()
        at_home = by_document[text.document_of[entries.row], entries.col] if entries.nnz else entries.data
        own = np.bincount(entries.row, entries.data * at_home, len(text))
        return np.maximum(vectors @ by_document.sum(axis=0) - own, 0), own

    others, own = votes(focus / np.sqrt(size))
    leads = votes(focus * (text.position == 0))[0]
    document = (membership @ others)[text.document_of] / size
    # A single document has only itself to go by.
    return [_scaled(values, focus) for values in (others + 0.05 * own, leads, own, document)]


def _relevance(text: ClusterText, vectors: sparse.csr_array, focus: np.ndarray) -> list[np.ndarray]:
    terms = np.unique(text.query_terms)
    held = sparse.csr_array(text.counts[:, terms] > 0, dtype=float)
    # A term that the whole cluster shares cannot tell its passages apart.
    weights = rarity(text)[terms] * np.log(1.1 * (focus.sum() + 1) / (held.T @ focus + 0.5)) ** 1.5
    weights /= weights.sum() or 1
    direct = held @ weights
    passages = [_passage_match(text, held, weights, reach) for reach in _PASSAGES]
    seeds = focus * direct**2
    alike = vectors @ (vectors.T @ seeds) - seeds * (np.diff(vectors.indptr) > 0)
    around = vectors @ (vectors.T @ (focus * _scaled(passages[1], focus) ** 6))
    graded = (direct, passages[1], alike.clip(0), passages[0], passages[2], around)
    return [*(_scaled(values, focus) for values in graded), direct, passages[1]]


def _passage_match(text: ClusterText, held: sparse.csr_array, weights: np.ndarray, reach: int) -> np.ndarray:
    """[N] BM25 of the sentences within `reach` in the same document, where a match counts most for what follows it."""
    places = np.arange(len(text))
    first, last = places - text.position, np.searchsorted(text.document_of, text.document_of, side="right")
    windows = [(np.maximum(places - r, first), np.minimum(places + r // 2 + 1, last)) for r in (reach, reach // 2)]
    scores = np.zeros(len(text))
    for term in np.argsort(-weights, kind="stable")[:40]:
        running = np.r_[0, np.cumsum(held[:, [term]].toarray())]
        found = sum(running[end] - running[start] for start, end in windows)
        scores += weights[term] * found / (found + 2)
    return scores
