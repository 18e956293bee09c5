"""What the report shows of each document: all of it, or for large inputs the surroundings of its best sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from gistgraph.reports.citations import one_line, visible, wording
from gistgraph.summarizer import Explanation
from gistgraph.text.analysis import ClusterText

MOST_SENTENCES = 5000
_CONTEXT = 2
_LONGEST_PIECE = 2000
_LINE_END = re.compile(r"\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_BLANK_LINES = re.compile(r"\n\s*\n")
# PDF and HTML make a paragraph of each line of code and each cell.
_INNER_BLANK_LINE = re.compile(r"(?<=\S)\n\n(?=\S)")


@dataclass(frozen=True)
class Piece:
    """A sentence, or else what stands between two."""

    text: str
    sentence: int | None = None
    omitted: int = 0
    """How many sentences are left out here."""
    page: int | None = None
    """The page that begins here."""


@dataclass(frozen=True)
class Passages:
    name: str
    sentences: int
    pieces: list[Piece]


def choose_passages(explanation: Explanation, needed: list[int]) -> list[Passages]:
    """About MOST_SENTENCES sentences at most, among them the summary's and those `needed`."""
    text = explanation.text
    shown = np.arange(len(text))
    if len(text) > MOST_SENTENCES:
        centres = np.array(needed)
        around = np.clip(centres[:, None] + np.arange(-_CONTEXT, _CONTEXT + 1), 0, len(text) - 1)
        shown = np.union1d(around[text.document_of[around] == text.document_of[centres, None]], explanation.chosen)
    sizes = np.bincount(text.document_of).tolist()
    return [
        Passages(one_line(text.documents[number].id), sizes[number], list(_pieces(text, list(group), sizes[number])))
        for number, group in groupby(shown.tolist(), lambda i: text.sentences[i].document)
    ]


def _pieces(text: ClusterText, shown: list[int], size: int) -> Iterator[Piece]:
    document = text.documents[text.sentences[shown[0]].document]
    sources = [document.text[text.sentences[i].start : text.sentences[i].end] for i in shown]
    wrapped = any("\n" in source or "\r" in source for source in sources)
    end, position, page = 0, 0, None
    for i, source in zip(shown, sources, strict=True):
        sentence = text.sentences[i]
        omitted = int(text.position[i]) - position
        gap = "" if omitted else _gap(document.text[end : sentence.start], wrapped)
        yield Piece(gap if end else gap.lstrip(), omitted=omitted)
        starts_page = (now := document.page_at(sentence.start)) != page
        yield Piece(_shortened(wording(sentence.text, document.id, source)), i, page=now if starts_page else None)
        end, position, page = sentence.end, position + omitted + 1, now
    yield Piece("", omitted=size - position) if position < size else Piece(_gap(document.text[end:], wrapped).rstrip())


def _gap(text: str, wrapped: bool) -> str:
    text = _BLANK_LINES.sub("\n\n", _LINE_END.sub("\n", _shortened(text)))
    text = _INNER_BLANK_LINE.sub("\n", text) if text.count("\n\n") > 3 else text
    return " " if wrapped and text.isspace() and text.count("\n") == 1 else visible(text)


def _shortened(text: str) -> str:
    half = _LONGEST_PIECE // 2
    return text if len(text) <= _LONGEST_PIECE else f"{text[:half]} […] {text[-half:]}"
