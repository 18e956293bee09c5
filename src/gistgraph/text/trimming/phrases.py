"""Short removals that need no commas: brackets, connectives, titles, adverbs, purposes, and when and where."""

import re
from collections.abc import Iterator

from gistgraph.text.trimming.clauses import FINITE, has_clause
from gistgraph.text.trimming.cuts import Cut
from gistgraph.text.trimming.sketch import Sketch
from gistgraph.text.trimming.vocabulary import NEGATION, words

_CONNECTIVE = re.compile(
    r"(?:But|And|Yet)\b(?! (?:for|another|again)\b),? "
    r"|(?:However|Meanwhile|Moreover|Furthermore|Also|Still|Indeed|Nevertheless|Nonetheless|Additionally|Besides"
    r"|Likewise|Similarly|Separately|Finally|Now|In addition|In fact|In the meantime|At the same time|For example"
    r"|For instance|Of course|On the other hand|Even so), "
)
_INTERJECTED = words("however meanwhile moreover though too therefore nevertheless")
_FILLERS = words("also already actually really")
_ADVERBS = _FILLERS | words(
    """currently recently now formally officially immediately quickly finally eventually successfully strongly sharply
    simply suddenly promptly swiftly firmly flatly definitely certainly basically essentially"""
)
_TITLES = words("mr. mr")
_PURPOSE = re.compile(r"in (?:order|an effort|an attempt|a bid) to ")
_VENUE = re.compile(
    r"(?:in|at|during) an? (?:(?:written|prepared|brief|joint|telephone|recent|news|press) )*"
    r"(?:statement|interview|briefing|(?<=s )conference|(?<=s )release)\b"
)


def phrase_cuts(sentence: Sketch, stop: int) -> Iterator[Cut]:
    """`stop` is where a trailing attribution or the full stop begins."""
    if opening := _CONNECTIVE.match(sentence.text):
        start = opening[0].count(" ") + opening[0].count(",")
        if start < stop and not re.match("R*[AVEB,]|[-;]|[DJNnPO]+[VEB],", sentence.shape[start:]):
            yield Cut(0, start, "connective")
    for i, (word, letter) in enumerate(zip(sentence.lower, sentence.shape, strict=True)):
        cut = None
        if letter == "(":
            cut = _bracket(sentence, i)
        elif letter == "-":
            cut = _dash(sentence, i, stop)
        elif word in _ADVERBS or word in _INTERJECTED:
            cut = _adverb(sentence, i)
        elif word in _TITLES:
            cut = _title(sentence, i)
        elif word in ("in", "at", "during"):
            cut = _purpose_or_venue(sentence, i, stop)

        if cut:
            yield cut


def _bracket(sentence: Sketch, i: int) -> Cut | None:
    inside, shape = sentence.lower[i], sentence.shape
    if inside[0] in "([":
        # "(a)" labels an item, and square brackets hold words that an editor found necessary.
        is_label = re.fullmatch(r"\((?:\w|\d\d|[ivx]+)\)", inside)
        is_needed = inside[0] == "[" and not inside[1].isdigit()
        if is_label or is_needed or i == 0 or shape[i - 1] in "DIT&,;":
            return None
        return Cut(i, i + 1, "alternative" if re.match(r"\((?:or|and|but)\b", inside) else "bracket")
    # The second dash may stand in for the comma after an opening phrase, or between clauses.
    return Cut(i, i + 1, "dash") if i and shape[i - 1] != "," and shape[i + 1] in "AVEBRITt&" else None


def _dash(sentence: Sketch, i: int, stop: int) -> Cut | None:
    shape = sentence.shape
    if shape.count("-") > 1 or not 6 <= i < stop or shape[i - 1] not in "NnPC" or re.search(",R*[AVE]", shape[i:stop]):
        return None
    awaits_verb = re.search("t[DJNnPC]+$", shape[:i])
    return Cut(i, stop, "dash") if has_clause(shape[:i]) and not awaits_verb else None


def _adverb(sentence: Sketch, i: int) -> Cut | None:
    shape, word = sentence.shape, sentence.lower[i]
    if i == 0 or shape[i] == "P":
        return None
    if word in _INTERJECTED:
        if shape[i - 1] != "," or shape[i + 1] not in ",.":
            return None
        resumes = shape[i + 1] == "," and shape[i + 2] in "AVEBt" and "," not in shape[: i - 1]
        return Cut(i - 1, i + 1, "connective", closes=resumes) if resumes or shape[i + 1] == "." else None
    if shape[i - 1] not in "ANnPOW" or not (shape[i + 1] in "AVEBK" or (shape[i - 1] == "A" and shape[i + 1] in "GD")):
        return None
    # "Nobody was immediately charged" does not say that nobody was charged.
    if word != "also" and NEGATION.search(sentence.text, 0, sentence.spans[i][0]):
        return None
    return Cut(i, i + 1, "filler" if word in _FILLERS else "adverb")


def _title(sentence: Sketch, i: int) -> Cut | None:
    # Next to "Mrs. Lund", the title is what tells two people apart.
    if sentence.shape[i + 1] not in "PD" or re.search(
        r"\bMr?s\b|\bMr\.? (?:President|Speaker|Chairman)", sentence.text
    ):
        return None
    return Cut(i, i + 1, "title") if i == 0 or sentence.shape[i - 1] != "D" else None


def _purpose_or_venue(sentence: Sketch, i: int, stop: int) -> Cut | None:
    shape, offset = sentence.shape, sentence.spans[i][0]
    if venue := _VENUE.match(sentence.text, offset):
        end = i + venue[0].count(" ") + 1
        follows = shape[end] in "t.," or sentence.lower[end] == "here"
        return (
            Cut(i, end, "venue") if i and follows and shape[i - 1] in "EVPn" and "A" not in shape[i - 2 : i] else None
        )
    if i >= stop or not _PURPOSE.match(sentence.text, offset) or not has_clause(shape[:i]):
        return None
    if (
        NEGATION.search(sentence.text, 0, offset)
        or shape[i - 1] in "A&St"
        or re.search("[-;,]", shape[i:stop])
        or FINITE.search(shape, i, stop)
    ):
        return None
    return Cut(i - (shape[i - 1] == ","), stop, "purpose")
