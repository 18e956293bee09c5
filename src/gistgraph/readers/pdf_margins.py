"""A PDF's body type, and the running heads, page numbers and footnotes around it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, median_low

from gistgraph.readers.pdf_lines import Line
from gistgraph.text.blocks import is_finished

_PAGE_NUMBER = re.compile(r"[-–—\s]*(?i:page\s*)?(?:\d{1,4}|[ivx]{1,6})(?:\s*(?:of|/)\s*\d+)?[-–—\s]*")
_DIGITS = re.compile(r"\d+")
_FOOTNOTE = re.compile(r"[\d*†‡]")


@dataclass(frozen=True)
class Body:
    """The type in which most of a document is set. Lengths are in points."""

    size: float
    bold: bool
    fixed_pitch: bool
    leading: float
    character_width: float

    def has_size_of(self, line: Line) -> bool:
        return abs(line.size - self.size) <= 0.08 * self.size

    def is_gap(self, upper: Line, lower: Line) -> bool:
        return upper.baseline - lower.baseline > 1.25 * self.leading


def measure_body(lines: list[Line]) -> Body:
    styles: Counter[tuple[float, bool, bool]] = Counter()
    for line in lines:
        styles[line.size, line.bold, line.fixed_pitch] += len(line.text)
    size, bold, fixed_pitch = styles.most_common(1)[0][0]
    steps = [a.baseline - b.baseline for a, b in pairwise(lines) if a.size == b.size == size]
    leading = median_low([step for step in steps if 0.8 * size < step < 2.6 * size] or [1.2 * size])
    return Body(size, bold, fixed_pitch, leading, median(a.width / len(a.text) for a in lines if a.size == size))


def without_margins(pages: list[list[Line]], body: Body) -> list[list[Line]]:
    edges = [_edge_lines(page, body) for page in pages]
    wordings = Counter(wording for edge in edges for wording in {_wording(line) for line in edge})
    heights = Counter(height for edge in edges for height in {round(a.baseline) for a in edge if _is_label(a)})

    def is_running(line: Line) -> bool:
        return wordings[_wording(line)] > 1 or (_is_label(line) and heights[round(line.baseline)] > 2)

    kept = []
    for page, edge in zip(pages, edges, strict=True):
        outermost = sorted(page, key=lambda line: line.baseline)
        numbers = [line for line in outermost[:1] + outermost[-1:] + edge if _PAGE_NUMBER.fullmatch(line.text)]
        margin = {*numbers, *filter(is_running, edge)}
        kept.append(_without_footnotes([line for line in page if line not in margin], body))
    return kept if any(kept) else pages


def _edge_lines(page: list[Line], body: Body) -> list[Line]:
    """Up to three lines at the top and at the bottom that a gap parts from the rest."""
    lines = sorted(page, key=lambda line: -line.baseline)
    gaps = [i for i in range(1, len(lines)) if body.is_gap(lines[i - 1], lines[i])]
    top = lines[: gaps[0]] if gaps and gaps[0] <= 3 else []
    rest = [i for i in gaps if i >= len(lines) - 3 and i > len(top)]
    # A foot may have a line of its own above the page number.
    numbered = len(rest) > 1 and _PAGE_NUMBER.fullmatch(lines[-1].text)
    return top + (lines[rest[-2 if numbered else -1] :] if rest else [])


def _wording(line: Line) -> tuple[str, int]:
    """What a running head keeps from page to page. Sentences that differ in a figure are different."""
    return line.text if is_finished(line.text) else _DIGITS.sub("#", line.text), round(line.baseline / 4)


def _is_label(line: Line) -> bool:
    return len(line.text) < 60 and not is_finished(line.text) and not line.text[0].islower()


def _without_footnotes(page: list[Line], body: Body) -> list[Line]:
    """They would stand in the middle of a sentence that runs on to the next page."""
    first = len(page)
    while first and page[first - 1].size < 0.92 * body.size:
        first -= 1
    return page[:first] if 0 < first < len(page) and _FOOTNOTE.match(page[first].text) else page
