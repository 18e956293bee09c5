"""The input of every summarizer: documents, perhaps a query, perhaps reference summaries."""

from bisect import bisect_right
from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True)
class Document:
    """One text. All offsets count characters of `text`."""

    id: str
    text: str
    date: str | None = None
    """ISO 8601, where known. It orders the summary."""
    page_starts: tuple[int, ...] = ()
    """The offset at which each page begins, for formats that have pages."""
    skipped: tuple[Span, ...] = ()
    """What a reader knows is not prose (headings, code, list markers). No sentence enters or crosses these."""

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) if self.page_starts else None


@dataclass(frozen=True)
class Cluster:
    """Documents that are summarized together."""

    id: str
    documents: tuple[Document, ...]
    query: str | None = None
    references: tuple[str, ...] = ()
