"""Paragraphs, headings and list items in plain text: the line breaks that no sentence crosses."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gistgraph.cluster import Span

LINE = re.compile(r"([^\r\n\x85\u2028\u2029]*)(?:\r\r\n|\r\n|[\r\n\x85\u2028\u2029]|\Z)")
RULE = re.compile(r"\s*(?:[-=_*~#^+]\s*){3,}")
LIST_MARKER = re.compile(
    r"[ \t]*(?:(?:[-*+–—_]{1,3}|\(?\d{1,3}\)|(?P<number>\d{1,3})\.|\(?[a-z]\))[ \t]+|[•◦▪‣●■·][ \t]*|--(?=[A-Z][a-z]))"
)
_QUOTE_MARKER = re.compile(r"(?:[ \t]*>+(?:[ \t]|$))*")
_UNFINISHED = re.compile(
    r"(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|that|is|was|mrs?\.|ms\.|dr\.))$", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?](?:\W|$)")
_FINAL_MARK = re.compile(r"[.!?:…。！？।؟۔։።][\"'”’»“)\]」』*_]*\s*$")
_ADDRESS = re.compile(r"https?://\S+")
_WIDEST_WRAP = 150


def block_spans(text: str) -> Iterator[Span]:
    """The stretches of `text` between hard line breaks, whether it is hard-wrapped or has one paragraph a line."""
    run: list[Span] = []
    for line in LINE.finditer(text):
        content = _unquoted(line[1])
        if content and not RULE.fullmatch(content):
            run.append(line.span(1))
            continue
        yield from _split_run(text, run)
        run = []
        if line[1].strip():
            yield line.span(1)


def marker_spans(text: str, blocks: list[Span]) -> Iterator[Span]:
    """The bullets, item numbers and quote marks with which `blocks` begin."""
    quotes = [quote for block in blocks if (quote := _QUOTE_MARKER.match(text, *block))]
    markers = [found for quote in quotes if (found := LIST_MARKER.match(text, quote.end(), quote.endpos))]
    numbers = {int(marker["number"]) for marker in markers if marker["number"]}
    yield from (quote.span() for quote in quotes if quote[0])
    for marker in markers:
        # A number with no neighbour is not a list's: "12. Mai" is a date.
        if not marker["number"] or numbers & {int(marker["number"]) - 1, int(marker["number"]) + 1}:
            yield marker.span()


def is_finished(text: str) -> bool:
    """Whether `text` ends as a sentence does, or with the colon that opens a list."""
    return bool(_FINAL_MARK.search(text.rstrip()[-8:]))


def _unquoted(line: str) -> str:
    return _QUOTE_MARKER.sub("", line, 1).rstrip() if ">" in line else line.rstrip()


def _split_run(text: str, run: list[Span]) -> Iterator[Span]:
    if len(run) < 2:
        yield from run
        return
    first = run[0][0]
    for i, breaks in enumerate(_breaks([_unquoted(text[start:end]) for start, end in run])):
        if breaks:
            yield first, run[i][1]
            first = run[i + 1][0]
    yield first, run[-1][1]


def _breaks(lines: list[str]) -> Iterator[bool]:
    """For each line but the last, whether its writer ended it, and not a wrapper."""
    width = max(len(_ADDRESS.sub("", line)) for line in lines)
    continued = sum(line.lstrip()[0].islower() for line in lines[1:])
    unpunctuated = not any(map(_SENTENCE_END.search, lines))
    all_hard = (width > _WIDEST_WRAP and continued < len(lines) / 3) or (unpunctuated and not continued)
    in_list, opens_sentence = bool(LIST_MARKER.match(lines[0])), True
    for line, following in pairwise(lines):
        word, finished = following.split(None, 1)[0], is_finished(line)
        # A wrapper would have put the next word on this line if there had been room.
        ends_early = all_hard or len(line) + len(word) < 0.7 * min(width, 80)
        if LIST_MARKER.match(following):
            # Wrapping can also bring a dash or "12." to the start of a line.
            breaks = in_list or ends_early or finished or line[-1] == ";" or word[0] in "*•◦▪‣●■"
            in_list = breaks
        else:
            starts_anew = not word[0].islower() or (unpunctuated and len(lines) > 2 and not in_list)
            whole = finished or opens_sentence or all_hard
            breaks = ends_early and starts_anew and whole and not _UNFINISHED.search(line[-8:])
            in_list = in_list and not breaks
        opens_sentence = breaks or finished
        yield breaks
