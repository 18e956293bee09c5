"""Words that only make sense on the day and at the place of writing: "on Monday", "last week", "here"."""

from collections.abc import Iterator

from gistgraph.text.trimming.cuts import Cut
from gistgraph.text.trimming.sketch import Sketch
from gistgraph.text.trimming.vocabulary import DAYS, MONTHS, REPORTING, words

_UNITS = words("week weekend month year night morning afternoon evening")
_COUNTED_UNITS = words("days weeks months day week month")
_PARTS_OF_DAY = words("morning afternoon evening night")
_TRIGGERS = DAYS | _UNITS | {"here", "ago"}
_POINTERS = words("last this next")
_SHADES = words("early late earlier later")
_NEEDS_TIME = words(
    """be been being come came comes coming spent spend spends lasted mark marks marked a.m. p.m. noon midnight due
    black good easter palm super bloody ash only just even then scheduled set"""
)
_NEEDS_PLACE = words("live lives lived living stay stays stayed staying get got brought bring put sent click right")
_NEEDS_ADJUNCT = words("issued released published made held received obtained filed given broadcast aired seen taken")
_COMPARING = words("than compared from versus")


def time_cuts(sentence: Sketch) -> Iterator[Cut]:
    for i, word in enumerate(sentence.lower):
        if word not in _TRIGGERS or not (phrase := _phrase(sentence, i)):
            continue
        start, stop = phrase
        if start == 0 and sentence.shape[stop] == "," and sentence.shape[stop + 1] in "DJNnPO":
            if sentence.lower[stop + 1] not in MONTHS:
                yield Cut(0, stop + 1, "time")
        elif start and _is_adjunct(sentence, start, stop):
            yield Cut(start, stop, "time")


def _phrase(sentence: Sketch, i: int) -> tuple[int, int] | None:
    lower = sentence.lower
    word, start, stop = lower[i], i, i + 1
    if word == "here":
        return None if lower[i - 1] in _NEEDS_PLACE else (start, stop)
    if word == "ago":
        counted = i > 2 and lower[i - 1] in _COUNTED_UNITS and (sentence.shape[i - 2] == "C" or lower[i - 2] == "a")
        return (i - 2, stop) if counted and sentence.shape[i - 3] in "NnPE" and lower[i - 3] != "half" else None
    if i and lower[i - 1] in _POINTERS:
        start -= 1
    elif word not in DAYS:
        return None
    stop += word in DAYS and lower[stop] in _PARTS_OF_DAY
    start -= start > 0 and lower[start - 1] == "on"
    start -= start > 0 and lower[start - 1] in _SHADES
    return start, stop


def _is_adjunct(sentence: Sketch, start: int, stop: int) -> bool:
    """Whether the phrase is no subject, object, part of a name or date, or side of a comparison."""
    lower, shape = sentence.lower, sentence.shape
    before, after = shape[start - 1], shape[stop]
    is_particle = lower[start - 1] in ("out", "off", "down") and shape[start - 2] in "EV"
    is_predicate = before == "J" and shape[start - 2] in "AR" and after in "ISt"
    if (before not in "NnPCOQEVKBGR(" and not is_particle and not is_predicate) or lower[start - 1] in _NEEDS_TIME:
        return False
    if shape[start] == "P" and lower[start] not in DAYS:
        return False
    if after in "&," and (not _TRIGGERS.isdisjoint(lower[stop : stop + 3]) or lower[stop + 1] in MONTHS):
        return False
    if (
        lower[stop] in MONTHS
        or lower[stop] in ("through", "alone")
        or (lower[stop] == "of" and lower[stop + 1] in _POINTERS)
    ):
        return False
    # "... in a report issued on Monday." cannot end at "issued".
    if lower[start - 1] in _NEEDS_ADJUNCT and shape[start - 2] != "A" and (after in ".,t" or lower[stop] in _TRIGGERS):
        return False
    if lower[stop - 1] in _UNITS - _PARTS_OF_DAY and not _COMPARING.isdisjoint(lower):
        return False
    if after in "AV" and before in "EV":
        return False
    return after not in "NnP" or lower[start] == "on" or lower[start - 1] in REPORTING or lower[stop] in DAYS
