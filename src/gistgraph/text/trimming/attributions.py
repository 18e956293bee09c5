"""Who said it: "Police said that ...", "..., officials said.", "..., according to ..."."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gistgraph.text.trimming.clauses import FINITE, VERB_START, Part, has_clause, split_parts
from gistgraph.text.trimming.cuts import Cut
from gistgraph.text.trimming.sketch import Sketch
from gistgraph.text.trimming.vocabulary import DAYS, REPORTING, words

_SAYING = words("said says say")
_TELLING = words("told tells")
_TAKES_CLAUSE = _SAYING | words("told reported announced confirmed added noted stated disclosed revealed stressed")
_WHEN_AND_WHERE = DAYS | words("on here early late earlier later last this week month morning afternoon evening night")
_BACK_REFERENCES = words("he she they it his her their its him them i we our my")
_OF_SPEAKER = words("of according")
_SPEAKER = re.compile(r"[DJNnPCO][DJNnPCOQIT&GER(]*")
# A second verb or "that" may belong to the speaker: "said X and urged Y", "said X, adding that Y".
_SPEAKER_GOES_ON = re.compile(r"&R*[AVEt]|,R*[Gt]|;")


def trailing_attribution(sentence: Sketch, parts: list[Part]) -> int | None:
    """The index of the part that begins an attribution which runs to the end of the sentence."""
    for i in range(1, len(parts)):
        if not _is_attribution(sentence, parts[i]) or not all(map(_describes_speaker, parts[i + 1 :])):
            continue
        if (
            i + 1 < len(parts)
            and parts[i + 1].shape[0] == "I"
            and sentence.lower[parts[i + 1].start] not in _OF_SPEAKER
        ):
            continue
        first = _speaker_before(parts, i) if _ends_with_verb(sentence, parts[i]) else i
        if first and _stands_alone(sentence, parts[first].start - 1):
            return first
    return None


def attribution_cuts(sentence: Sketch, parts: list[Part], trailing: int | None) -> Iterator[Cut]:
    if trailing is not None:
        # "He will resign, Lund said" would no longer say who.
        if sentence.lower[0] not in ("he", "she"):
            yield Cut(parts[trailing].start - 1, sentence.end, "attribution")
        parts = parts[:trailing]
    for part, following in pairwise(parts[1:]):
        if len(part.shape) <= 6 and _is_attribution(sentence, part) and not VERB_START.match(part.shape):
            closes = bool(VERB_START.match(following.shape)) or following.shape[0] == "t"
            if following.shape[0] not in "GQW" and sentence.shape[part.start - 2] not in "Q&t":
                yield Cut(part.start - 1, part.stop, "interjected", closes)
    yield from _leading(sentence, parts[-1].stop)


def _is_attribution(sentence: Sketch, part: Part) -> bool:
    lower = sentence.lower[part.start : part.stop]
    if lower[:2] == ["according", "to"]:
        return not re.search("[-;]", part.shape)
    return any(_reports_at(lower, part, i) for i, word in enumerate(lower) if word in REPORTING)


def _reports_at(lower: list[str], part: Part, verb: int) -> bool:
    """Whether `part` is a speaker and the verb at `verb`, in either order, with no claim of its own."""
    if part.shape[verb] in "PJ":
        return False
    speaker, rest = part.shape[:verb].rstrip("AR"), part.shape[verb + 1 :]
    if speaker and (not _SPEAKER.fullmatch(speaker) or re.search("E[DCO]", speaker)):
        return False
    if re.search("[-;Q]", rest) or FINITE.search(re.split("W|(?<=[Nn])t|(?<=.)S", rest.replace("EI", "I"))[0]):
        return False
    if not speaker:
        return verb == 0 and bool(rest) and lower[0] in _SAYING | _TELLING
    return (
        not rest
        or rest[0] in "IS"
        or lower[verb] in _TELLING
        or lower[-1] == "saying"
        or lower[verb + 1] in _WHEN_AND_WHERE
    )


def _ends_with_verb(sentence: Sketch, part: Part) -> bool:
    """Whether the speaker came in an earlier part: "..., Ana Lund, the mayor, said on Monday"."""
    verb, after = sentence.lower[part.start], sentence.lower[part.start + 1]
    return verb in _TELLING or (verb in _SAYING and (part.shape[1] == "I" or after in _WHEN_AND_WHERE))


def _speaker_before(parts: list[Part], verb: int) -> int | None:
    first = verb - 2
    return (
        first if first > 0 and _SPEAKER.fullmatch(parts[first].shape) and _describes_speaker(parts[verb - 1]) else None
    )


def _describes_speaker(part: Part) -> bool:
    return part.shape[0] in "WG" or (part.shape[0] in "DJNnPCKI" and not has_clause(part.shape))


def _stands_alone(sentence: Sketch, stop: int) -> bool:
    shape = sentence.shape[:stop]
    if shape == "Q":
        quoted = sentence.source(0, 1).lstrip("`'\"“‘ ")
        return quoted[:1].isupper() and quoted.count(" ") >= 5
    return has_clause(shape) and shape[-1] not in "&t"


def _leading(sentence: Sketch, stop: int) -> Iterator[Cut]:
    lower, shape = sentence.lower, sentence.shape
    if lower[:2] == ["according", "to"]:
        comma = shape.find(",")
        if comma > 0 and _is_whole_claim(sentence, comma + 1, stop):
            yield Cut(0, comma + 1, "attribution")
        return
    verb = next((i for i in range(1, stop) if lower[i] in _TAKES_CLAUSE), None)
    if verb is None or not _is_speaker(sentence, verb):
        return
    start = _claim_start(sentence, verb)
    if start and _is_whole_claim(sentence, start, stop) and not _SPEAKER_GOES_ON.search(shape, start, stop):
        yield Cut(0, start, "source")


def _is_speaker(sentence: Sketch, verb: int) -> bool:
    speaker = sentence.shape[:verb].lstrip("&").rstrip("R")
    if sentence.lower[verb - 1] in ("has", "have", "had"):
        speaker = speaker[:-1]
    if not speaker or speaker[-1] not in "NnPO,(" or sentence.lower[0] in ("few", "some", "only"):
        return False
    return not has_clause(speaker) and not re.search("[;-]|^[^,]*[SWt]|,[S&]", speaker)


def _claim_start(sentence: Sketch, verb: int) -> int | None:
    lower, shape = sentence.lower, sentence.shape
    start = verb + 1
    while lower[start] in _WHEN_AND_WHERE:
        start += 1
    filler = "[DJNnPCI]{1,9}" if lower[verb] in _TELLING else "(?:I[DJNnPCI]{1,9})?"
    if that := re.match(filler + "t", shape[start:]):
        return start + that.end()
    # With no "that", the claim's start is clear only straight after the verb or a day.
    return start if lower[verb] in _SAYING and (start == verb + 1 or lower[start - 1] in DAYS) else None


def _is_whole_claim(sentence: Sketch, start: int, stop: int) -> bool:
    if start >= stop or sentence.shape[start] not in "DJNnPCO":
        return False
    first = split_parts(sentence, start, stop)[0]
    if not has_clause(first.shape):
        return False
    return _BACK_REFERENCES.isdisjoint(sentence.lower[start : start + 4]) and sentence.shape[start + 1] != "t"
