"""Markdown: the text stays as it is, and everything but its paragraphs is marked as skipped."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gistgraph.cluster import Document, Span
from gistgraph.text.blocks import LINE, is_finished
from gistgraph.text.sentences import between

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n[\w-]+ *[:=].*?\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL)
_DATE = re.compile(r"^date *[:=] *[\"']?(\d{4}-[01]\d-[0-3]\d)", re.MULTILINE)
# Check boxes, GitHub's alerts and footnote labels, which CommonMark takes for text.
_LABEL = re.compile(r"(?:\[[ xX]\]\s|\[![A-Z]+\]|\[\^\w+\]:)[\s>]*")
_NOT_PROSE = re.compile(r"\$\$|:::|\{[{%]|!!! \w|\(\S+\)=$")
_REFERENCE_LINK = re.compile(r"(?<![\w\]`])\[([^\[\]]+)\]\[[^\[\]]*\]|\[\^\w+\]")
# Parsing marks is slow, and very slow for a long run of brackets.
_LONGEST_PARSED = 10_000


@cache
def _block_parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")


@cache
def _inline_parser(html: bool) -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": html})


def read_markdown(name: str, text: str) -> Document:
    places = [line.span(1) for line in LINE.finditer(text)]
    # Text pasted from a page has no-break spaces, after which "#" and "-" would mean nothing to the parser.
    spaced = text.replace("\u00a0", " ")
    source = "\n".join(spaced[start:end] for start, end in places)
    front = found[0] if (found := _FRONT_MATTER.match(source)) else ""
    definitions: dict[str, Any] = {}
    tokens = _block_parser().parse("\n" * front.count("\n") + source[len(front) :], definitions)
    date = _DATE.search(front)
    skipped = between(_paragraph_spans(tokens, spaced, places, definitions), len(text))
    return Document(name, text, date[1] if date else None, skipped=tuple(skipped))


def without_marks(sentence: str) -> str:
    """A sentence of Markdown as it would be displayed: no emphasis marks, backticks or link addresses."""
    if len(sentence) > _LONGEST_PARSED:
        return sentence
    tokens = _inline_parser(html=False).parseInline(_REFERENCE_LINK.sub(r"\1", sentence))[0].children or []
    words = "".join(token.content for token in tokens).split()
    return " ".join(words) if 0 < len(words) <= len(sentence.split()) else sentence


def _paragraph_spans(tokens: list[Token], text: str, lines: list[Span], definitions: dict[str, Any]) -> Iterator[Span]:
    for opening, inline in pairwise(tokens):
        if opening.type == "paragraph_open" and inline.map and _is_prose(inline.content, definitions):
            (left, right), end = lines[inline.map[0]], lines[inline.map[1] - 1][1]
            # The parser gives lines and not columns, but a paragraph's first line ends its line of the file.
            start = max(left, text.rfind(inline.content.partition("\n")[0].strip(), left, right))
            label = _LABEL.match(text, start, end)
            yield label.end() if label else start, end


def _is_prose(paragraph: str, definitions: dict[str, Any]) -> bool:
    """False for rows of badges, entries in a table of contents, and bold lines that serve as headings."""
    if paragraph[:1].isalnum() or len(paragraph) > _LONGEST_PARSED:
        return True
    depth, plain, bold = {"link": 0, "strong": 0}, "", ""
    for token in _inline_parser(html=True).parseInline(paragraph, definitions)[0].children or []:
        kind = token.type.partition("_")[0]
        if kind in depth:
            depth[kind] += token.nesting
        elif kind in ("text", "code") and not depth["link"]:
            plain, bold = (plain, bold + token.content) if depth["strong"] else (plain + token.content, bold)
    has_words = any(map(str.isalnum, plain)) or is_finished(bold.rstrip(":")) or len(bold.split()) > 12
    return has_words and not _NOT_PROSE.match(paragraph)
