"""The concept model's input: sentences, the concepts that they hold, and the query, each with its features."""

import zlib
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.graphs.relevance import rarity
from gistgraph.graphs.sentence_features import SentenceFeatures, sentence_features
from gistgraph.text.analysis import ClusterText
from gistgraph.text.tags import WordClass
from gistgraph.text.tfidf import count_matrix
from gistgraph.text.tokens import term_of

CLOSED_WORD_SLOTS = 1024
_CALENDAR_AND_REPORTING = """
    monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight week month year day
    reported added asked announced noted according spokesman officials think know mean want right sort kind
"""
_CLOSED_STEMS = frozenset(term_of(word)[0] for word in _CALENDAR_AND_REPORTING.split())


@dataclass(frozen=True, eq=False)
class ConceptGraph:
    """N sentences and C concepts: the V terms, then the bigrams that occur more than once."""

    sentences: np.ndarray
    """[N, F] features, ending with those of the cluster and the request."""
    focus: np.ndarray
    """[N] how much each sentence counts."""
    concepts: np.ndarray
    """[C, F] features, likewise."""
    words: np.ndarray
    """[V, F] features."""
    closed_word: np.ndarray
    """[V] the slot of a function word's embedding; 0 for all other words."""
    ends: np.ndarray
    """[2, C] each concept's first and last term."""
    holders: sparse.csr_array
    """[C, N] 1 where a sentence holds a concept."""
    kept: np.ndarray
    """[C] indices of `text.concepts`."""
    relevance: np.ndarray
    """[N] how well the sentence and its passage match the query, from 0 to 1."""
    breadth: float
    """From 0 for a query about a corner of the text, to 1 if every sentence holds all its terms."""


def concept_graph(text: ClusterText, words: int) -> ConceptGraph:
    concepts, sentences = text.concepts, sentence_features(text)
    kept = np.flatnonzero(~concepts.is_bigram | (concepts.counts.sum(axis=0) > 1))
    counts = sparse.csr_array(concepts.counts.T)[kept]
    counts.sort_indices()
    holders = sparse.csr_array(counts > 0, dtype=np.float32)
    # Muted documents keep a trace of weight, so that every mean is defined.
    focus = np.maximum(sentences.focus, 1e-3)
    frequency, ends = counts @ focus, np.stack([concepts.first[kept], concepts.last[kept]])
    spread = _spread(text, holders, focus)
    asked = np.isin(kept, concepts.find(text.encode(text.query or "")))
    own = [np.log(frequency), *(frequency / frequency[ends]), concepts.is_bigram[kept], asked]
    table = np.column_stack([*own, *spread, *_company(holders, sentences, focus)])
    whole, breadth = _cluster_features(text, words, focus, spread[0])
    return ConceptGraph(
        _with_row(sentences.table, whole),
        focus.astype(np.float32),
        _with_row(table, whole),
        _word_features(text, frequency[: concepts.terms]),
        _closed_words(text),
        ends,
        holders,
        kept,
        sentences.relevance @ (0.6, 0.4, 0),
        breadth,
    )


def _with_row(table: np.ndarray, row: np.ndarray) -> np.ndarray:
    return np.hstack([table, np.broadcast_to(row, (len(table), len(row)))], dtype=np.float32)


def _document_mass(text: ClusterText, focus: np.ndarray) -> float:
    return float(focus[text.position == 0].sum())


def _spread(text: ClusterText, holders: sparse.csr_array, focus: np.ndarray) -> list[np.ndarray]:
    """The share of documents that hold each concept, in all and early on."""
    entries = holders.tocoo()
    earliest = np.diff(entries.row * np.int64(len(text.documents)) + text.document_of[entries.col], prepend=-1) != 0
    concept, sentence = entries.row[earliest], entries.col[earliest]
    position, weight = text.position[sentence], focus[sentence] / _document_mass(text, focus)
    votes = (1, position == 0, position < 3, 1 / (1 + position), 1 / np.sqrt(1 + position))
    shares = [np.bincount(concept, weight * vote, holders.shape[0]) for vote in votes]
    return [*shares, np.log(shares[0]), np.log(shares[3] + 1e-3), np.log(shares[0] * _document_mass(text, focus))]


def _company(holders: sparse.csr_array, sentences: SentenceFeatures, focus: np.ndarray) -> list[np.ndarray]:
    """How central, and how relevant, the sentences are that hold each concept: at best, and as a share of all."""
    columns = [np.log(holders @ focus / focus.sum())]
    for merit in (sentences.centrality, *sentences.relevance.T):
        weights = focus * merit**3
        columns.append(np.maximum.reduceat((focus * merit)[holders.indices], holders.indptr[:-1]))
        columns.append(np.log(holders @ weights / (weights.sum() or 1) + 2e-3))
    return columns


def _cluster_features(
    text: ClusterText, words: int, focus: np.ndarray, share_of_documents: np.ndarray
) -> tuple[np.ndarray, float]:
    """The request, the cluster's size, and whether the query names the whole cluster's topic or a corner of it."""
    terms = np.unique(text.query_terms)
    weights = rarity(text)[terms] / (rarity(text)[terms].sum() or 1)
    held = (text.counts[:, terms] > 0).T
    in_sentences = held @ focus / focus.sum()
    in_leads = held @ (focus * (text.position < 2)) / focus[text.position < 2].sum()
    size = np.log([words, _document_mass(text, focus), focus @ text.lengths, 1 + len(terms)])
    breadth = float(weights @ np.sqrt(in_sentences))
    reach = [
        weights @ share_of_documents[terms],
        breadth,
        in_leads.max(initial=0),
        np.sqrt(in_sentences.max(initial=0)),
    ]
    return np.array([*size, bool(text.query), *reach]), breadth


def _word_features(text: ClusterText, frequency: np.ndarray) -> np.ndarray:
    size, shape = len(text.terms), (len(text.terms), len(WordClass))
    classes = count_matrix(text.token_term, text.token_class, shape).toarray()
    capital = np.array([form[0].isupper() for form in text.forms])[text.token_form]
    opening = np.zeros(len(capital), dtype=bool)
    opening[text.token_start[:-1]] = True
    uses = classes.sum(axis=1)
    marks = [np.bincount(text.token_term, mark, size) / uses for mark in (capital & ~opening, opening)]
    letters = np.array([len(spelling) for spelling in text.spellings])
    surprise = np.log(frequency / frequency.sum() / text.background)
    signature = np.log1p(frequency * surprise.clip(0))
    columns = [text.is_stop, np.log(text.background), surprise, signature, np.log(letters), *marks]
    return np.column_stack([*columns, classes / uses[:, None]]).astype(np.float32)


def _closed_words(text: ClusterText) -> np.ndarray:
    # Hashed, so that the model holds no word list and outlives changes to ours.
    return np.array(
        [
            1 + zlib.crc32(stem.encode()) % (CLOSED_WORD_SLOTS - 1) if stop or stem in _CLOSED_STEMS else 0
            for stem, stop in text.term_ids
        ]
    )
