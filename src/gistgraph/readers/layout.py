"""Headings, code and tables in text that has no markup to say so."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from gistgraph.cluster import Span
from gistgraph.text.blocks import LINE, LIST_MARKER, RULE, block_spans, is_finished
from gistgraph.text.sentences import between
from gistgraph.text.tokens import STOP_WORDS

_FENCE = re.compile(r"\s*```[\w+-]*\s*")
_LITERAL_LEAD = re.compile(
    r"\s*(?:\.\. (?:code|code-block|sourcecode|math|image|figure|toctree|raw|\w+-table)::.*|(?!\.\. ).*::\s*)"
)
_DIRECTIVE = re.compile(r"\s*\.\. (?:[\w:-]+::|_.*|\|.*)")
_HASH_HEADING = re.compile(r"#{1,6} ")
_NEVER_PROSE = re.compile(
    r"\s*(?:\|.*\|\s*$|\+[-=+]{3,}\s*$|>>> \w+[.(\s]\S*[=(.]|\$ [a-z./]|#include\b|[{}];?\s*$)"  # Grids and prompts.
    r"|\s*(?i:page \d+(?: of \d+)?|- ?\d+ ?-)\s*$"
    r"|.{0,150}(?:\. ?){5}\s*[\divx]+\s*$"  # A table of contents.
    r"|\s*(?:-- |\d{4}-\d\d-\d\d ).{0,80}<\S{1,80}@\S{1,80}>[^.]{0,80}$"  # A changelog's signature.
    r"|[\w.+-]+ \(\S+\) [\w -]+; urgency=\w+\s*$"  # And its heading.
)
_STATEMENT = re.compile(r".{0,200}(?:\)\s*\{|\w\([^()]*\);|\s=\s[^=]{1,80};)\s*$")
_COLUMN_GAP = re.compile(r"\S(?: {3,}|\t+| \| )(?=\S)")
_SECTION_NUMBER = re.compile(r"\s*\d+(?:\.\d+)*\.?\s")
_HEADING_WORDS = 12
_LINKING_WORDS = frozenset(["a", "an", "and", "for", "in", "is", "of", "or", "that", "the", "to", "with"])


def furniture_spans(text: str) -> tuple[Span, ...]:
    """What in plain text or reStructuredText is plainly not prose."""
    places = [line.span(1) for line in LINE.finditer(text)]
    lines = [text[start:end] for start, end in places]
    rows = {*_code_rows(lines), *_table_rows(lines), *_marked_rows(lines)}
    spans = [places[row] for row in rows]
    spans += [found.span() for place in places if (found := _DIRECTIVE.match(text, *place))]
    spans += [(places[row][1], places[row + 1][0]) for row in _listed_rows(lines)]
    return tuple(sorted([*spans, *heading_spans(text, spans)]))


def heading_spans(text: str, skipped: list[Span]) -> Iterator[Span]:
    """Short lines with no final stop that stand before prose, in a text whose writer does use final stops."""
    stretches = between(skipped, len(text))
    places = [(left + a, left + b) for left, right in stretches for a, b in block_spans(text[left:right])]
    blocks = [text[start:end].strip() for start, end in places]
    if 2 * sum(len(block) for block in blocks if is_finished(block)) < sum(map(len, blocks)):
        return
    for is_title, group in groupby(range(len(blocks)), lambda i: _reads_as_title(blocks, i)):
        run = list(group)
        # More than three in a row, or any after a colon, are a list without bullets.
        if is_title and len(run) <= 3 and run[-1] + 1 < len(blocks) and not (run[0] and blocks[run[0] - 1][-1] == ":"):
            yield from (places[i] for i in run)


def _reads_as_title(blocks: list[str], i: int) -> bool:
    block = blocks[i]
    if len(block) > 100 or len(block.split()) > _HEADING_WORDS or is_finished(block) or block[-1] in ",;":
        return False
    if number := _SECTION_NUMBER.match(block):
        neighbours = blocks[max(i - 1, 0) : i] + blocks[i + 1 : i + 2]
        return block[number.end() :].lstrip()[:1].isupper() and not any(map(LIST_MARKER.match, neighbours))
    return block[0].isupper() and ". " not in block


def _code_rows(lines: list[str]) -> Iterator[int]:
    fences = [row for row, line in enumerate(lines) if _FENCE.fullmatch(line)]
    for first, last in zip(fences[::2], fences[1::2], strict=False):
        yield from range(first, last + 1)
    margin = None
    for row, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if margin is not None and (indent > margin or not line.strip()):
            yield row
            continue
        margin = indent if "::" in line and _LITERAL_LEAD.fullmatch(line) else None
        if (margin is not None and line.lstrip().startswith(".. ")) or (indent and _STATEMENT.match(line)):
            yield row


def _table_rows(lines: list[str]) -> Iterator[int]:
    for in_columns, group in groupby(range(len(lines)), lambda row: _has_columns(lines[row])):
        if in_columns and len(rows := list(group)) > 1:
            yield from rows


def _has_columns(line: str) -> bool:
    if RULE.fullmatch(line):
        return True
    if len(_COLUMN_GAP.findall(line)) < 2 or is_finished(line):
        return False
    # Justified or sloppily spaced prose has wide gaps too, but it has stop words and few figures.
    words = line.lower().split()
    return len(words) < 16 and sum(word in STOP_WORDS for word in words) < 0.15 * len(words)


def _listed_rows(lines: list[str]) -> Iterator[int]:
    """The lines that end an item in a list with no bullets and few full stops, such as a log of commits."""
    for filled, group in groupby(range(len(lines)), lambda row: bool(lines[row].strip())):
        rows = list(group)
        if filled and len(rows) > 3 and _is_ragged([lines[row].rstrip() for row in rows]):
            yield from rows[:-1]


def _is_ragged(lines: list[str]) -> bool:
    """Whether many lines stop short of the margin with no mark, which neither a wrapper nor a sentence does."""
    margin = sorted(map(len, lines))[len(lines) * 9 // 10]
    unmarked = [(line, following) for line, following in pairwise(lines) if line[-1] not in ".!?,;"]
    short = sum(len(line) + len(following.split()[0]) < 0.9 * margin for line, following in unmarked)
    dangling = sum(line[-1] == "," or line.split()[-1].lower() in _LINKING_WORDS for line in lines)
    bulleted = sum(bool(LIST_MARKER.match(line)) for line in lines)
    lower_case = sum(line.lstrip()[0].islower() for line in lines[1:])
    ends_as_prose = is_finished(lines[-1]) and 2 * lower_case >= len(lines) - 1
    return short > len(lines) / 3 and dangling + bulleted < len(lines) / 10 and not ends_as_prose


def _marked_rows(lines: list[str]) -> Iterator[int]:
    for row, (above, line, below) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False)):
        stands_clear = not above.strip() or RULE.fullmatch(above)
        underlined = stands_clear and RULE.fullmatch(below) and len(line) <= 100 and line.rstrip()[-1:] != "."
        hashed = _HASH_HEADING.match(line) and "#" not in above[:1] + below[:1] and line.rstrip()[-1] != "."
        if line.strip() and (underlined or hashed or RULE.fullmatch(line) or _NEVER_PROSE.match(line)):
            yield row
