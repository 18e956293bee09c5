"""A cluster as arrays: what every graph, ranker and selector reads. It never holds references."""

import warnings
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from gistgraph.cluster import Document
from gistgraph.errors import GistgraphWarning, InputError, LimitError
from gistgraph.text.concepts import Concepts, find_concepts
from gistgraph.text.sentences import prose_spans
from gistgraph.text.tags import word_class
from gistgraph.text.tfidf import count_matrix, inverse_frequency, unit_rows
from gistgraph.text.tokens import count_words, term_of, tokenize


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """The document's text from `start` to `end`, with each run of white space as one space."""
    document: int
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class ClusterText:
    """N sentences in reading order, T tokens, V terms. A term is a stem, or a stop word."""

    documents: tuple[Document, ...]
    sentences: list[Sentence]
    query: str | None
    """None also when the query shares no content word with the documents."""
    forms: list[str]
    """The distinct tokens as written."""
    term_ids: dict[tuple[str, bool], int]
    term_of_form: np.ndarray
    token_form: np.ndarray
    """[T] indices of `forms`."""
    token_term: np.ndarray
    """[T] indices of `terms`."""
    token_start: np.ndarray
    """[N + 1]: sentence i has the tokens from token_start[i] to token_start[i + 1]."""

    def __len__(self) -> int:
        return len(self.sentences)

    def encode(self, text: str) -> np.ndarray:
        """The term of each token in `text`, or -1 where the documents lack it."""
        return np.array([self.term_ids.get(term_of(word), -1) for word in tokenize(text)], dtype=np.int64)

    def vector(self, text: str) -> np.ndarray:
        """[V] the unit tf-idf vector of any text."""
        terms = self.encode(text)
        weights = np.bincount(terms[terms >= 0], minlength=len(self.terms)) * self.idf * ~self.is_stop
        return weights / (np.linalg.norm(weights) or 1.0)

    def excerpt(self, chosen: Sequence[int]) -> "ClusterText":
        """Only the `chosen` sentences, which ascend, with the same terms."""
        spans = [np.arange(self.token_start[i], self.token_start[i + 1]) for i in chosen]
        tokens = np.concatenate(spans)
        return replace(
            self,
            sentences=[self.sentences[i] for i in chosen],
            token_form=self.token_form[tokens],
            token_term=self.token_term[tokens],
            token_start=np.cumsum([0, *map(len, spans)]),
        )

    def count_tokens(self, mask: np.ndarray) -> sparse.csr_array:
        """[N, V] occurrences of the tokens for which `mask` [T] is true."""
        return count_matrix(self.token_sentence[mask], self.token_term[mask], (len(self), len(self.terms)))

    @cached_property
    def terms(self) -> list[str]:
        return [stem for stem, _ in self.term_ids]

    @cached_property
    def is_stop(self) -> np.ndarray:
        """[V]"""
        return np.array([stop for _, stop in self.term_ids], dtype=bool)

    @cached_property
    def spellings(self) -> list[str]:
        """[V] the commonest written form of each term."""
        order = np.argsort(-np.bincount(self.token_form, minlength=len(self.forms)), kind="stable")
        return [self.forms[form] for form in order[np.unique(self.term_of_form[order], return_index=True)[1]]]

    @cached_property
    def background(self) -> np.ndarray:
        """[V] each term's probability in general English, that of its commonest form in the cluster."""
        from wordfreq import get_frequency_dict

        known = get_frequency_dict("en", "small")
        # The list stops at one in a million, and files numbers under their shape.
        return np.array([known.get(w.lower().rstrip("."), 1e-5 if w[0].isdigit() else 3e-7) for w in self.spellings])

    @cached_property
    def document_of(self) -> np.ndarray:
        """[N] indices of `documents`, ascending."""
        return np.array([sentence.document for sentence in self.sentences], dtype=np.int64)

    @cached_property
    def position(self) -> np.ndarray:
        """[N] each sentence's place in its document, from 0."""
        return np.arange(len(self)) - np.searchsorted(self.document_of, self.document_of)

    @cached_property
    def document_age(self) -> np.ndarray:
        """[D] each document's rank in time: by date when all have one, otherwise as given."""
        dates = [document.date or "" for document in self.documents]
        return np.argsort(np.argsort(dates, kind="stable")) if all(dates) else np.arange(len(dates))

    @cached_property
    def lengths(self) -> np.ndarray:
        """[N] words, as the word limit counts them."""
        return np.array([count_words(sentence.text) for sentence in self.sentences], dtype=np.int64)

    @cached_property
    def token_sentence(self) -> np.ndarray:
        """[T]"""
        return np.repeat(np.arange(len(self)), np.diff(self.token_start))

    @cached_property
    def token_class(self) -> np.ndarray:
        """[T] values of `WordClass`."""
        used = np.flatnonzero(np.bincount(self.token_form))
        class_of_form = np.zeros(len(self.forms), dtype=np.int8)
        class_of_form[used] = [word_class(self.forms[form]) for form in used.tolist()]
        classes = class_of_form[self.token_form]
        firsts = self.token_start[:-1]
        classes[firsts] = [word_class(self.forms[form], initial=True) for form in self.token_form[firsts]]
        return classes

    @cached_property
    def counts(self) -> sparse.csr_array:
        """[N, V] occurrences of content terms; the columns of stop words are empty."""
        return self.count_tokens(~self.is_stop[self.token_term])

    @cached_property
    def document_counts(self) -> sparse.csr_array:
        """[D, V] the same by document."""
        return count_matrix(self.document_of, np.arange(len(self)), (len(self.documents), len(self))) @ self.counts

    @cached_property
    def concepts(self) -> Concepts:
        return find_concepts(self.token_term, self.token_sentence, len(self), len(self.terms))

    @cached_property
    def idf(self) -> np.ndarray:
        """[V] over the cluster's sentences."""
        return inverse_frequency(self.counts)

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        """[N, V] unit rows, or empty ones for sentences of stop words only."""
        return unit_rows(self.counts, self.idf)

    @cached_property
    def query_terms(self) -> np.ndarray:
        """The query's content terms that occur in the documents, with repeats; empty without a query."""
        terms = self.encode(self.query or "")
        return terms[(terms >= 0) & ~self.is_stop[terms]]


def analyze(documents: Sequence[Document], query: str | None = None, max_sentences: int | None = None) -> ClusterText:
    sentences: list[Sentence] = []
    form_ids: dict[str, int] = {}
    tokens, starts = array("q"), [0]
    for number, document in enumerate(documents):
        for start, end in prose_spans(document):
            text = " ".join(document.text[start:end].split())
            if words := tokenize(text):
                sentences.append(Sentence(text, number, start, end))
                tokens.extend([form_ids.setdefault(word, len(form_ids)) for word in words])
                starts.append(len(tokens))
            if max_sentences is not None and len(sentences) > max_sentences:
                raise LimitError(f"more than {max_sentences:,} sentences; raise the limit with --max-sentences")
    if not sentences:
        raise InputError("the documents hold no sentences")
    term_ids: dict[tuple[str, bool], int] = {}
    term_of_form = np.array([term_ids.setdefault(term_of(form), len(term_ids)) for form in form_ids])
    token_form = np.frombuffer(tokens, dtype=np.int64)
    query = _usable_query(query, term_ids)
    return ClusterText(
        tuple(documents),
        sentences,
        query,
        list(form_ids),
        term_ids,
        term_of_form,
        token_form,
        term_of_form[token_form],
        np.array(starts),
    )


def _usable_query(query: str | None, term_ids: dict[tuple[str, bool], int]) -> str | None:
    if not query or not query.strip():
        return None
    if any(term in term_ids and not term[1] for term in map(term_of, tokenize(query))):
        return query
    message = f"the query {query[:80]!r} shares no content word with the documents, so the summary is generic"
    warnings.warn(message, GistgraphWarning, stacklevel=3)
    return None
