"""Paragraphs, headings and list items in plain text: the line breaks that no sentence crosses."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gistgraph.cluster import Span

LIST_MARKER = re.compile(r"[ \t]*(?:[-*+–—>]+|\(?\d{1,2}[.)]|\(?[a-z]\))[ \t]+|[ \t]*[•◦▪‣●■·][ \t]*")
_LINE = re.compile(r"([^\r\n\x85\u2028\u2029]*)(?:\r\r\n|\r\n|[\r\n\x85\u2028\u2029]|\Z)")
_RULE = re.compile(r"\s*(?:[-=_*~#^+]\s*){3,}")
_UNFINISHED = re.compile(
    r"(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|that|is|was|mrs?\.|ms\.|dr\.))$", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?](?:\W|$)")
_WIDEST_WRAP = 150


def block_spans(text: str) -> Iterator[Span]:
    """The stretches of `text` between hard line breaks, whether it is hard-wrapped or has one paragraph a line."""
    run: list[Span] = []
    for line in _LINE.finditer(text):
        if line[1].strip() and not _RULE.fullmatch(line[1]):
            run.append(line.span(1))
            continue
        yield from _split_run(text, run)
        run = []
        if line[1].strip():
            yield line.span(1)


def _split_run(text: str, run: list[Span]) -> Iterator[Span]:
    if len(run) < 2:
        yield from run
        return
    lines = [text[start:end].rstrip() for start, end in run]
    width = max(map(len, lines))
    continued = sum(line.lstrip()[0].islower() for line in lines[1:])
    unwrapped = width > _WIDEST_WRAP and continued < len(lines) / 3
    bare_list = not continued and not any(map(_SENTENCE_END.search, lines))
    first, in_list = run[0][0], bool(LIST_MARKER.match(lines[0]))
    for i, (line, following) in enumerate(pairwise(lines)):
        word = following.split(None, 1)[0]
        # A wrapper would have put the next word on this line if there had been room.
        ends_early = unwrapped or bare_list or len(line) + len(word) < 0.7 * min(width, 80)
        if LIST_MARKER.match(following):
            # Wrapping can also bring a dash or "12." to the start of a line.
            breaks = in_list or ends_early or line[-1] in ".:;!?" or word[0] in "*•◦▪‣●■"
            in_list = breaks
        else:
            breaks = ends_early and not word[0].islower() and not _UNFINISHED.search(line[-8:])
            in_list = in_list and not breaks
        if breaks:
            yield first, run[i][1]
            first = run[i + 1][0]
    yield first, run[-1][1]
