"""What can be told about clauses from a sketch's letters, with no parser."""

import re
from itertools import pairwise
from typing import NamedTuple

from gistgraph.text.trimming.sketch import Sketch

NOMINAL = "NnPCQ("
SUBJECT_START = "DJNnPCOQ"
FINITE = re.compile(r"(?<!T)A|(?<=[NnPOCQ(Wt])R*[VE]|(?<=[NnP]J)[VE]|(?<=[nOW])R*B")
VERB_START = re.compile(r"R*[AVEB]")
_OPENER = re.compile("[Wt]|S(?![EKG])")


class Part(NamedTuple):
    """The tokens between two commas."""

    start: int
    stop: int
    shape: str


def split_parts(sentence: Sketch, start: int, stop: int) -> list[Part]:
    commas = [start - 1, *(i for i in range(start, stop) if sentence.shape[i] == ","), stop]
    return [Part(left + 1, right, sentence.shape[left + 1 : right]) for left, right in pairwise(commas)]


def has_clause(shape: str) -> bool:
    """Whether `shape` has a subject and a finite verb that no subordinate clause accounts for."""
    subject_seen = False
    for part in shape.lstrip("&").split(","):
        if not part or part[0] in "SWt&" or (part[0] in "GKT" and subject_seen):
            continue
        if (subject_seen and VERB_START.match(part)) or _has_own_verb(part):
            return True
        subject_seen = subject_seen or part[0] in SUBJECT_START
    return False


def _has_own_verb(part: str) -> bool:
    """A subordinate clause uses up the first verb after its opening word."""
    main, *subordinate = _OPENER.split(FINITE.sub("!", part))
    return "!" in main or any(clause.count("!") > 1 for clause in subordinate)
