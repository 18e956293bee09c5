"""The whole path from documents to a summary, as one object."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gistgraph.catalog import RANKERS, name_of
from gistgraph.cluster import Document
from gistgraph.errors import GistgraphWarning, InputError, SettingsError, require
from gistgraph.rankers.ranker import Ranking
from gistgraph.recipe import SHIPPED, Recipe
from gistgraph.selection.ordering import reading_order
from gistgraph.selection.selector import Candidate, Request, Selector
from gistgraph.summary import Summary, SummarySentence
from gistgraph.text.analysis import ClusterText, analyze

MAX_SENTENCES = 500_000
_SUPPORTING_COSINE = 0.3

Documents = Iterable[str | Document] | str | Document


@dataclass(frozen=True, eq=False)
class Explanation:
    """A summary with what lay behind it."""

    summary: Summary
    text: ClusterText
    scores: np.ndarray
    """[N] from 0 to 1."""
    chosen: list[int]
    """The summary's sentences, as indices of `text.sentences`."""


class Summarizer:
    def __init__(self, recipe: Recipe) -> None:
        require(not recipe.ranker.reads_references, "this model reads the references, so it runs only in `train`")
        self._recipe = recipe

    @classmethod
    def load(cls, name_or_folder: str | os.PathLike[str] = "default") -> "Summarizer":
        """The shipped model, an untrained method by name, or a trained model's folder."""
        if name_or_folder in ("default", "concept"):
            return cls(Recipe.load(SHIPPED))
        if isinstance(name_or_folder, str) and name_or_folder in RANKERS.names():
            recipe = Recipe.named(name_or_folder)
            advice = f"run `gistgraph train model={name_or_folder}` and name the folder that it writes"
            require(not recipe.ranker.trained, f"{name_or_folder} has to be trained first: {advice}")
            return cls(recipe)
        if not Path(name_or_folder).is_dir():
            names = ", ".join(["default", *RANKERS.names()])
            raise SettingsError(f"model {os.fspath(name_or_folder)!r} is neither a folder nor one of {names}")
        return cls(Recipe.load(Path(name_or_folder)))

    @property
    def fingerprint(self) -> str:
        """A digest of the settings and weights."""
        return self._recipe.fingerprint()

    def summarize(
        self,
        documents: Documents,
        query: str | None = None,
        words: int | None = None,
        *,
        sentences: int | None = None,
        trim: str = "none",
        max_sentences: int = MAX_SENTENCES,
    ) -> Summary:
        """At most `words` words (100 unless a limit is given), or exactly `sentences` sentences if there are enough."""
        return self.explain(
            documents, query, words, sentences=sentences, trim=trim, max_sentences=max_sentences
        ).summary

    def explain(
        self,
        documents: Documents,
        query: str | None = None,
        words: int | None = None,
        *,
        sentences: int | None = None,
        trim: str = "none",
        max_sentences: int = MAX_SENTENCES,
    ) -> Explanation:
        """As `summarize`, with every sentence's score."""
        request = Request(100 if words is None and sentences is None else words, sentences, trim)
        require(query is None or isinstance(query, str), f"the query must be a string, not {type(query).__name__}")
        recipe = self._recipe
        if query and query.strip() and not recipe.ranker.reads_query:
            warnings.warn(f"{name_of(recipe.ranker)} ignores the query", GistgraphWarning, stacklevel=2)
            query = None
        text = analyze(_as_documents(documents), query, max_sentences)
        ranking = recipe.ranker.rank(recipe.prepare(text, request.expected_words), recipe.learned)
        return compose(text, ranking, recipe.selector, request)


def summarize(
    documents: Documents,
    query: str | None = None,
    words: int | None = None,
    *,
    sentences: int | None = None,
    trim: str = "none",
) -> Summary:
    """Summarize texts with the shipped model, in 100 words unless a limit is given."""
    return _shipped().summarize(documents, query, words, sentences=sentences, trim=trim)


def compose(text: ClusterText, ranking: Ranking, selector: Selector, request: Request) -> Explanation:
    """Select, order and cite: the steps after ranking, which experiments share."""
    chosen = selector.select(text, ranking, request)
    scores = ranking.scores / (ranking.scores.max() or 1.0)
    # ROUGE cuts an overfilled summary at its end, where the weakest sentence must therefore stay.
    if not request.overfill:
        chosen = reading_order(text, scores, chosen)
    summary = Summary(tuple(_cite(text, candidate, float(scores[candidate.sentence])) for candidate in chosen))
    return Explanation(summary, text, scores, [candidate.sentence for candidate in chosen])


@cache
def _shipped() -> Summarizer:
    return Summarizer.load()


def _as_documents(documents: Documents) -> list[Document]:
    items = [documents] if isinstance(documents, str | Document) else documents
    if isinstance(items, dict) or not isinstance(items, Iterable):
        raise InputError(f"documents must be a list of strings or Documents, not {type(items).__name__}")
    found = [Document(str(i), item) if isinstance(item, str) else item for i, item in enumerate(items, 1)]
    for i, item in enumerate(found, 1):
        if not isinstance(item, Document):
            raise InputError(f"document {i} must be a string or a Document, not {type(item).__name__}")
    return found


def _cite(text: ClusterText, candidate: Candidate, score: float) -> SummarySentence:
    source = text.sentences[candidate.sentence]
    document = text.documents[source.document]
    alike = text.tfidf @ text.vector(source.text) >= _SUPPORTING_COSINE
    support = len({source.document, *text.document_of[alike].tolist()})
    page = document.page_at(source.start)
    return SummarySentence(candidate.text, document.id, source.start, source.end, round(score, 4), page, support)
