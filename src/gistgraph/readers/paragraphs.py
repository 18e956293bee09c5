"""Paragraphs taken out of a marked-up file, and the document that they make."""

from dataclasses import dataclass
from enum import Enum, auto

from gistgraph.cluster import Document, Span
from gistgraph.readers.layout import heading_spans

_PROSE_CELL_WORDS = 10


class Role(Enum):
    PROSE = auto()
    ITEM = auto()
    CELL = auto()
    OTHER = auto()
    """A heading, a caption or code: shown in the report, and never summarized."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: Role


def join_paragraphs(name: str, paragraphs: list[Paragraph], date: str | None = None) -> Document:
    """One text with a blank line between paragraphs and a bullet before each list item."""
    # A table that holds most of the words lays out the page, and its longer cells are the prose.
    sizes = {role: sum(len(p.text) for p in paragraphs if p.role is role) for role in Role}
    laid_out = sizes[Role.CELL] > 2 * (sizes[Role.PROSE] + sizes[Role.ITEM])
    pieces: list[str] = []
    skipped: list[Span] = []
    start = 0
    for paragraph in paragraphs:
        if not (words := paragraph.text.split()):
            continue
        pieces.append(" ".join(["•", *words] if paragraph.role is Role.ITEM else words))
        is_data = paragraph.role is Role.CELL and not (laid_out and len(words) >= _PROSE_CELL_WORDS)
        if is_data or paragraph.role is Role.OTHER:
            skipped.append((start, start + len(pieces[-1])))
        start += len(pieces[-1]) + 2
    text = "\n\n".join(pieces)
    return Document(name, text, date, skipped=tuple(sorted([*skipped, *heading_spans(text, skipped)])))
