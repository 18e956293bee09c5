"""Sentences that do not stand on their own."""

import re
from itertools import pairwise

import numpy as np

from gistgraph.graphs.adg import name_mentions
from gistgraph.text.analysis import ClusterText
from gistgraph.text.cues import CONNECTIVE, PRONOUN
from gistgraph.text.tags import penn_tag
from gistgraph.text.tokens import tokenize

_CLOSERS = "\"'”’»)]*_` 」』"
_ENDS = tuple(".!?。！？।؟")
_CAPTION = re.compile(
    r"[\W_]*(?:(?:file )?photo(?:graph)?s?|image|picture|caption|credit|source|graphic|video|copyright|e-?mail"
    r"|(?:fig\.?|figure|table) \d+)\s*[:.|©]"
    r"|[\W_]*(?:©|copyright (?:\(c\)|©|\d)|click here|read more|sign up|subscribe)"
    r"|.*(?:\((?:AP |AFP |file )?photo|getty images|all rights reserved|, (?:left|right|center), | writes for the )",
    re.IGNORECASE,
)
_UNNAMED_SPEAKER = re.compile(
    r"[,'\"”] (?:he|she|they|it) (?:said|says|added|adds|told|wrote|noted|asked|explained)\b"
    r"|^[^,]{1,40}, (?:he|she|they)\b"
)
_LEANING = re.compile(
    r"[\W_]*(?:another|others?|the (?:other|result|same|rest)"
    r"|(?:one|some|many|most|all|none|each) of (?:them|these|those)"
    r"|(?:on|at|in|by|for|since|during|under|with|despite) (?:that|those|these|such))\b"
    r"|.*\b(?:that|this|so|too|either|as well(?! as).*)[.!]\W*$",
    re.IGNORECASE,
)
_SINGULAR = frozenset(("he", "him", "his", "she", "her", "it", "its"))
_PLURAL = frozenset(("they", "them", "their"))
_ENGLISH = frozenset(("the", "and", "of"))
_BARE_QUOTATION = re.compile(r"(?:``|[\"“])[^\"“”`]*(?:''|[\"”])")


def fragments(text: ClusterText) -> np.ndarray:
    """[N] headings, labels and other lines that do not end as a sentence does."""
    return np.array([not sentence.text.rstrip(_CLOSERS).endswith(_ENDS) for sentence in text.sentences])


def is_a_list(text: ClusterText) -> bool:
    """Whether most words are in fragments, as in a changelog. Then fragments are the text's sentences."""
    return bool(text.lengths[fragments(text)].sum() > text.lengths.sum() / 2)


def clauses(text: ClusterText) -> np.ndarray:
    """[N] items that complete an earlier line: they open with a small function word where sentences have capitals."""
    firsts = text.token_start[:-1]
    small = np.array([text.forms[form].islower() for form in text.token_form[firsts]])
    usual = np.bincount(text.document_of, small) > np.bincount(text.document_of) / 2
    return small & text.is_stop[text.token_term[firsts]] & ~usual[text.document_of]


def points_back(sentence: str) -> bool:
    return bool(CONNECTIVE.match(sentence) or PRONOUN.match(sentence))


def stands_alone(sentence: str, in_list: bool = False) -> bool:
    """Whether a reader can follow `sentence` without the one before it."""
    return not (
        points_back(sentence)
        or _CAPTION.match(sentence)
        or _UNNAMED_SPEAKER.search(sentence)
        or _BARE_QUOTATION.fullmatch(sentence)
        or not (in_list or sentence.rstrip(_CLOSERS).endswith(_ENDS))
        or _is_unbalanced(sentence)
        or _LEANING.match(sentence)
        or not _is_whole(sentence)
    )


def _is_whole(sentence: str) -> bool:
    """Whether there is a verb, and a noun before each pronoun. Only English is judged."""
    # Tokens leave out commas, without which a list's plurals would pass for verbs below.
    words = tokenize(sentence.replace(", ", " or "))
    lower = [word.lower() for word in words]
    if _ENGLISH.isdisjoint(lower):
        return True
    tags = [penn_tag(word, initial=place == 0) for place, word in enumerate(words)]
    for place, word in enumerate(lower[1:], 1):
        antecedents = ("NN", "NNP") if word in _SINGULAR else ("NN", "NNP", "NNS", "NNPS") if word in _PLURAL else ()
        if antecedents and not any(tag in antecedents for tag in tags[:place]):
            return False
    # The lexicon knows the verb of "The report details the costs" only as a noun.
    return any(
        tag in ("MD", "VB", "VBD", "VBN", "VBP", "VBZ") or (tag == "NNS" and following in ("DT", "CD", "RB"))
        for tag, following in pairwise([*tags, ""])
    )


def unexplained_names(text: ClusterText) -> np.ndarray:
    """[N] sentences that call a minor figure by surname alone."""
    full, short = (text.count_tokens(mask) > 0 for mask in name_mentions(text))
    in_full, alone = full.sum(axis=0), short.sum(axis=0)
    minor = (in_full > 0) & (in_full + alone < 0.5 * (in_full + alone)[in_full > 0].max(initial=0))
    return (short > full) @ minor > 0


def _is_unbalanced(sentence: str) -> bool:
    quotes = sum(map(sentence.count, ("``", "''", '"', "“", "”")))
    return quotes % 2 == 1 or sentence.count("(") != sentence.count(")")
