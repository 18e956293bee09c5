"""A deletion, and the sentence that is left after several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gistgraph.text.trimming.sketch import QUOTED_COMMA, Sketch

_COMMA_ASIDES = frozenset({"age", "appositive", "relative", "participle", "example", "adverbial", "interjected"})
_FIRST_WORD = re.compile(r"[a-z][a-z'’-]*(?![\w./(])")
_ENDED = re.compile(r"[.!?][\s'\"”’]*$")


class Cut(NamedTuple):
    """The tokens from `start` up to `stop`."""

    start: int
    stop: int
    rule: str
    closes: bool = False
    """The comma at `stop` only closes this aside, and goes with it."""


def without_stranding(chosen: Sequence[Cut], found: Sequence[Cut]) -> list[Cut]:
    """`chosen`, less any aside whose next aside stays: that one may describe it, and would attach to another noun."""
    kept = list(chosen)
    for aside in sorted((cut for cut in found if cut.rule in _COMMA_ASIDES - {"interjected"}), reverse=True):
        if not any(cut.start <= aside.start < cut.stop for cut in kept):
            kept = [cut for cut in kept if cut.stop != aside.start or cut.rule not in _COMMA_ASIDES - {"age"}]
    return kept


def apply_cuts(sentence: Sketch, cuts: Sequence[Cut], spared: Sequence[Cut]) -> str:
    """The text less `cuts`. A `spared` aside next to one that goes keeps a closing comma."""
    text, position = "", 0
    for start, stop in _merged(cuts, spared):
        if position < start:
            text = _join(text, sentence, position, start)
        if sentence.shape[start] == "," and sentence.shape[stop] not in ",.":
            text = QUOTED_COMMA.sub("", text)
        position = stop
    text = _join(text, sentence, position, len(sentence.shape))
    if sentence.text[0].islower() or not _FIRST_WORD.match(text):
        return text
    return text[0].upper() + text[1:]


def _merged(cuts: Sequence[Cut], spared: Sequence[Cut]) -> list[tuple[int, int]]:
    runs: list[list[int]] = []
    for cut in sorted(cuts):
        if runs and cut.start <= runs[-1][1]:
            runs[-1][1] = max(runs[-1][1], cut.stop)
        else:
            runs.append([cut.start, cut.stop])
    closing = {cut.stop for cut in cuts if cut.closes}
    still_open = {cut.stop for cut in spared if cut.rule in _COMMA_ASIDES}
    return [(start, stop + (stop in closing and start not in still_open)) for start, stop in runs]


def _join(text: str, sentence: Sketch, start: int, stop: int) -> str:
    """Append the tokens from `start` to `stop`, mending the punctuation at the seam."""
    piece, mark = sentence.source(start, stop), sentence.shape[start]
    if not text:
        return piece
    if mark == ".":
        mark = piece or ("." if _ENDED.search(sentence.text[-6:]) else "")
        if QUOTED_COMMA.search(text):
            return QUOTED_COMMA.sub(mark, text)
        return text if _ENDED.search(text[-6:]) else text + mark
    if mark == ",":
        return text + ("" if QUOTED_COMMA.search(text) else ",") + piece.removeprefix(",")
    return text + ("" if mark == ";" else " ") + piece
