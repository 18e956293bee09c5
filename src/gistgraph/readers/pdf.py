"""PDF: lines back into paragraphs, which the format does not mark."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gistgraph.cluster import Document, Span
from gistgraph.readers.layout import heading_spans
from gistgraph.readers.limits import Limits
from gistgraph.readers.pdf_lines import SOFT_HYPHEN, Line, read_lines
from gistgraph.readers.pdf_margins import Body, measure_body, without_margins
from gistgraph.text.blocks import LIST_MARKER, is_finished
from gistgraph.text.tags import lexicon

_LEADER = re.compile(r"(?:\. ?){5}")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.) \d[\d.-]*[:.] ")
_DEFINITION_LABEL = re.compile(r" \[(?:Function|Macro|Method|Variable|Constant|Command|[\w ]*(?:[Tt]ype|struct))\]$")
_WORD = re.compile(r"\w+(?:-\w+)*")


def read_pdf(name: str, data: bytes, limits: Limits) -> Document:
    pages = read_lines(name, data, limits)
    body = measure_body([line for page in pages for line in page])
    pages = without_margins(pages, body)
    lines = [line for page in pages for line in page]
    signatures = set(_signature_rows(lines))
    prose = [row not in signatures and _is_prose(line, body) for row, line in enumerate(lines)]
    pieces = list(_pieces(lines, prose, [_full_width(page) for page in pages], body))
    skipped: list[Span] = []
    page_starts: list[int] = []
    start = 0
    for line, is_prose, piece in zip(lines, prose, pieces, strict=True):
        page_starts += [start] * (line.page + 1 - len(page_starts))
        if not is_prose:
            skipped.append((start, start + len(piece.rstrip())))
        start += len(piece)
    text = "".join(pieces)
    skipped += list(heading_spans(text, skipped))
    return Document(name, text, page_starts=tuple(page_starts), skipped=tuple(sorted(skipped)))


def _is_prose(line: Line, body: Body) -> bool:
    text = line.text
    stands_out = line.size > 1.08 * body.size or (line.bold and not body.bold)
    is_heading = stands_out and len(text.split()) <= 12 and not text.endswith((".", ",")) and not text[0].islower()
    # PDFium gives one space for the gap between two cells, so a table's row is wide for its letters.
    spread = line.width / (len(text) * body.character_width * line.size / body.size or 1)
    is_row = spread > 1.7 and len(text.split()) > 1 and not is_finished(text) and text.isascii()
    is_code = line.fixed_pitch and not body.fixed_pitch and not text.endswith(".")
    return not (is_heading or is_row or is_code or _LEADER.search(text) or _CAPTION.match(text))


def _signature_rows(lines: list[Line]) -> Iterator[int]:
    """A manual's "int open (char *name, [Function]", and the lines up to its closing bracket."""
    for first, line in enumerate(lines):
        if _DEFINITION_LABEL.search(line.text):
            closing = (row for row in range(first, min(first + 6, len(lines))) if ")" in lines[row].text)
            yield from range(first, (next(closing, first) if "(" in line.text else first) + 1)


def _full_width(page: list[Line]) -> float:
    widths = sorted(line.width for line in page)
    return widths[len(widths) * 4 // 5] if widths else 0.0


def _pieces(lines: list[Line], prose: list[bool], widths: list[float], body: Body) -> Iterator[str]:
    """Each line with what joins it to the next."""
    written = {word.lower() for line in lines for word in _WORD.findall(line.text)}
    for i, (line, following) in enumerate(pairwise(lines)):
        text = line.text.replace(SOFT_HYPHEN, "-")
        if not (prose[i] and prose[i + 1] and _continues(line, following, widths[line.page], body)):
            yield text + "\n\n"
        elif text[-1] == "-" and text[-2:-1].isalnum():
            yield text if _is_compound(text, following.text, written) else text[:-1]
        else:
            yield text + " "
    yield lines[-1].text.replace(SOFT_HYPHEN, "-")


def _continues(line: Line, following: Line, full_width: float, body: Body) -> bool:
    finished, word = is_finished(line.text), following.text.split()[0]
    has_room = line.width + (len(word) + 1) * body.character_width < 0.8 * full_width
    is_apart = line.page == following.page and body.is_gap(line, following)
    if LIST_MARKER.match(following.text) and (
        finished or has_room or is_apart or word[0] in "•◦▪" or LIST_MARKER.match(line.text)
    ):
        return False
    if abs(line.size - following.size) > 0.15 * body.size:
        return False
    if word[0].islower() and not finished:
        return not (is_apart and has_room)
    return not (has_room or is_apart)


def _is_compound(first: str, second: str, written: set[str]) -> bool:
    """Whether the hyphen between two lines belongs to the word, as in "well-known", and not to the typesetter."""
    left, right = _WORD.findall(first)[-1].lower(), "".join(_WORD.findall(second)[:1]).lower()
    if f"{left}-{right}" in written or not second[0].islower() or not left.isalpha():
        return True
    return left + right not in written and left + right not in lexicon() and left in lexicon() and right in lexicon()
