"""Sentences that do not stand on their own."""

import re

import numpy as np

from gistgraph.text.analysis import ClusterText
from gistgraph.text.cues import CONNECTIVE, PRONOUN

_CLOSERS = "\"'”’»)]*_` 」』"
_ENDS = tuple(".!?。！？।؟")
_CAPTION = re.compile(
    r"[\W_]*(?:(?:file )?photo(?:graph)?s?|image|picture|caption|credit|source|graphic|video|copyright|e-?mail"
    r"|(?:fig\.?|figure|table) \d+)\s*[:.|©]|[\W_]*(?:©|copyright (?:\(c\)|©|\d)|click here|read more|sign up|subscribe)"
    r"|.*(?:\((?:AP |AFP |file )?photo|getty images|all rights reserved|, (?:left|right|center), | writes for the )",
    re.IGNORECASE,
)
_UNNAMED_SPEAKER = re.compile(
    r"[,'\"”] (?:he|she|they|it) (?:said|says|added|adds|told|wrote|noted|asked|explained)\b"
    r"|^[^,]{1,40}, (?:he|she|they)\b"
)
_BARE_QUOTATION = re.compile(r"(?:``|[\"“])[^\"“”`]*(?:''|[\"”])")


def fragments(text: ClusterText) -> np.ndarray:
    """[N] headings, labels and other lines that do not end as a sentence does."""
    return np.array([not sentence.text.rstrip(_CLOSERS).endswith(_ENDS) for sentence in text.sentences])


def stands_alone(sentence: str) -> bool:
    """Whether a reader can follow `sentence` without the one before it."""
    return not (
        CONNECTIVE.match(sentence)
        or PRONOUN.match(sentence)
        or _CAPTION.match(sentence)
        or _UNNAMED_SPEAKER.search(sentence)
        or _BARE_QUOTATION.fullmatch(sentence)
        or not sentence.rstrip(_CLOSERS).endswith(_ENDS)
        or _is_unbalanced(sentence)
    )


def _is_unbalanced(sentence: str) -> bool:
    quotes = sum(map(sentence.count, ("``", "''", '"', "“", "”")))
    return quotes % 2 == 1 or sentence.count("(") != sentence.count(")")
