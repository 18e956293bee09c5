"""What commas set off: appositives, ages, relative clauses, participles, examples and adverbials."""

import re
from collections.abc import Iterator

from gistgraph.text.trimming.clauses import FINITE, NOMINAL, SUBJECT_START, VERB_START, Part, has_clause
from gistgraph.text.trimming.cuts import Cut
from gistgraph.text.trimming.sketch import Sketch
from gistgraph.text.trimming.vocabulary import MONTHS, REPORTING, words

_EXAMPLES = words("including especially particularly notably")
_PREPOSITIONS = words("despite amid after")
_CONJUNCTIONS = words("although though while because whereas")
_FRONTED = words(
    """in at on with after despite amid during following although though while as for by from like unlike under since
    before across throughout"""
)
_PRONOUNS = words("he she it they his her its their")
_NAMING = words("called named dubbed nicknamed titled entitled")
_AGE = re.compile(r"(?:aged? )?[1-9]\d?(?: years old)?")
_NOUN_PHRASE = re.compile(r"[DJNnPCQRG(]*[NnPQ(](?:[ITWEKGt].*)?")
_NEW_SUBJECT = re.compile("[&S][DJNnPCQ(I]+$")
_PARTY = re.compile(r"[DR]-[A-Z][\w.]*(?: [A-Z][\w.]*)?")


def aside_cuts(sentence: Sketch, parts: list[Part]) -> Iterator[Cut]:
    """`parts` stop before any trailing attribution."""
    kinds = [None, *(_kind(sentence, parts, i) for i in range(1, len(parts)))]
    if _is_fronted(sentence, parts):
        yield Cut(0, parts[1].start, "fronted")
    head = 0
    for i, kind in enumerate(kinds):
        if kind is None or (i == head + 1 and kind in ("name", "appositive") and not _can_head(parts[head])):
            head = i
        elif kind != "name" and (cut := _cut(sentence, parts, kinds, head, i, kind)):
            yield cut


def _kind(sentence: Sketch, parts: list[Part], i: int) -> str | None:
    """What part `i` is if it is an aside. A "name" (", Ohio," or ", 1999,") is one that stays."""
    start, stop, shape = parts[i]
    first, before = sentence.lower[start], sentence.shape[start - 2]
    if re.search("[-;]", shape):
        return None
    if shape[0] == "W" or re.match("[DCN]?IW", shape):
        return "relative"
    if first in _EXAMPLES or sentence.lower[start : start + 2] == ["such", "as"]:
        return "example"
    if first in _PREPOSITIONS:
        return "adverbial" if i + 1 == len(parts) or first != "after" or FINITE.search(shape) else None
    if first in _CONJUNCTIONS or sentence.lower[start : start + 2] == ["even", "though"]:
        return "adverbial" if FINITE.search(shape) or shape[1:2] == "G" else None
    # In "no proof, however, tying him to it" the commas belong to the adverb.
    if before not in NOMINAL + "RE" or parts[i - 1].shape == "R":
        return None
    if re.match("R?G[^AV&]", shape) or re.match("R?K[IST]", shape) or _is_past_participle(sentence, parts, i):
        return "participle"
    if before == "P" and _AGE.fullmatch(sentence.source(start, stop)) and sentence.lower[start - 2] not in MONTHS:
        return "age"
    # A name after a quotation is its speaker.
    return _noun_kind(sentence, parts[i]) if before in NOMINAL and before + shape[0] != "QP" else None


def _is_past_participle(sentence: Sketch, parts: list[Part], i: int) -> bool:
    """In "The dam, built in May, failed" it is the verb after it that tells "built" from a past tense."""
    if not (match := re.match("R?E[IS]", parts[i].shape)):
        return False
    if sentence.lower[parts[i].start + match.end() - 1] == "by":
        return True
    return (
        i + 1 < len(parts)
        and bool(re.match("R*(?:[AV]|E[^I])", parts[i + 1].shape))
        and "&" not in parts[i + 1].shape[:4]
        and sentence.lower[parts[i + 1].start] not in _NAMING
    )


def _noun_kind(sentence: Sketch, part: Part) -> str | None:
    if re.fullmatch("P+|C", part.shape):
        return "appositive" if _PARTY.fullmatch(sentence.source(part.start, part.stop)) else "name"
    if not _NOUN_PHRASE.fullmatch(part.shape) or has_clause(re.sub("E(?=[IT])", "K", part.shape)):
        return None
    first, after_name = sentence.lower[part.start], sentence.shape[part.start - 2] in "P("
    is_role = re.match("(?:J[JP]*)?N+I", part.shape) and after_name
    return "appositive" if first in ("a", "an") or is_role or (after_name and part.shape[0] == "D") else None


def _can_head(part: Part) -> bool:
    """False for an opening phrase, since what follows "In Oslo," is the subject."""
    return (
        part.shape.lstrip("&")[:1] in SUBJECT_START or has_clause(part.shape) or bool(re.match("R*[AVE]", part.shape))
    )


def _cut(sentence: Sketch, parts: list[Part], kinds: list[str | None], head: int, i: int, kind: str) -> Cut | None:
    start, stop = parts[i].start - 1, parts[i].stop
    after = next((j for j in range(i + 1, len(parts)) if kinds[j] is None), len(parts))
    waiting = _awaits_verb(sentence, parts, head)
    if after < len(parts) and VERB_START.match(parts[after].shape):
        waiting = waiting or (bool(_NEW_SUBJECT.search(parts[head].shape)) and _needs_subject(sentence, parts[after]))
        if not waiting or _continues_phrase(parts, kinds, head):
            return None
        if i + 1 < after and kinds[i + 1] == "name":
            return None
        return Cut(start, stop, kind, closes=i + 1 == after and "name" not in kinds[head + 1 : i])
    if waiting or not has_clause(sentence.shape[: parts[head].stop]):
        return None
    if kind == "appositive" and (not _has_verb(parts, head) or _may_be_list_item(parts[i])):
        return None
    if after == len(parts) or (kind != "appositive" and _is_list(parts[i + 1 :])):
        return Cut(start, parts[-1].stop, kind)
    if after > i + 1 or parts[i].shape[-1] in "A&St":
        return None
    # After a noun phrase, "and troops stationed at Velby" ends a list.
    following = re.sub("E(?=I)", "K", parts[after].shape) if kind == "appositive" else parts[after].shape
    if following[0] == "&" and has_clause(following):
        return Cut(start, stop, kind)
    if following[0] in "IT" and kind in ("age", "appositive", "relative"):
        return Cut(start, stop, kind, closes="name" not in kinds[head + 1 : i])
    return None


def _needs_subject(sentence: Sketch, part: Part) -> bool:
    """Whether `part` opens with a finite verb that is not one of a list of verbs."""
    return bool(re.match("R*(?:[AV]|E[DP])", part.shape)) and not re.search(
        "[&,]R*[AVEB]", sentence.shape[part.start :]
    )


def _continues_phrase(parts: list[Part], kinds: list[str | None], head: int) -> bool:
    """Whether part `head` is itself an aside or a list item, which may need the closing comma."""
    if head == 0 or _has_verb(parts, head) or _has_verb(parts, head - 1):
        return False
    return kinds[head - 1] is not None or parts[head - 1].shape[0] in SUBJECT_START


def _may_be_list_item(part: Part) -> bool:
    """As in "... sold maps, a compass and a tent"."""
    return "&" in re.split("[WtEKG]", part.shape)[0]


def _has_verb(parts: list[Part], head: int) -> bool:
    return bool(FINITE.search(parts[head].shape) or VERB_START.match(parts[head].shape))


def _awaits_verb(sentence: Sketch, parts: list[Part], head: int) -> bool:
    """Whether part `head` ends in a subject whose verb is still to come."""
    start, stop, shape = parts[head]
    if not _has_verb(parts, head):
        return shape.lstrip("&")[:1] in SUBJECT_START + "S"
    last = max((verb.end() for verb in FINITE.finditer(shape)), default=1)
    if sentence.lower[start + last - 1] in REPORTING and start + last < stop:
        return sentence.lower[start + last - 1].startswith("sa") or "t" in shape[last:]
    return bool(re.search("t[DJNnPCOQ]", shape[last:]))


def _is_list(parts: list[Part]) -> bool:
    """Whether `parts` finish a list that the aside before them began."""
    if any(FINITE.search(part.shape) or re.search("[-;]", part.shape) for part in parts):
        return False
    return (
        parts[0].shape[0] in SUBJECT_START
        and "&" in parts[-1].shape
        and all(p.shape[0] in SUBJECT_START + "&" for p in parts)
    )


def _is_fronted(sentence: Sketch, parts: list[Part]) -> bool:
    """Whether the sentence opens with an adverbial, participle or infinitive that a whole clause follows."""
    if len(parts) < 2:
        return False
    opening, clause = parts[0].shape, parts[1].shape
    # Reference summaries keep openings such as "In 1998," more often than the average word.
    if "C" in opening or sentence.lower[1] == "case":
        return False
    if not (sentence.lower[0] in _FRONTED or re.match("G[DITPt]|[EK]I|TB", opening)) or opening[-1] in "J&t":
        return False
    if re.search("[-;]", opening) or (opening[0] != "S" and has_clause("N" + opening[1:].replace("EI", "I"))):
        return False
    return clause[0] in "DJNnPC" and has_clause(clause) and sentence.lower[parts[1].start] not in _PRONOUNS
