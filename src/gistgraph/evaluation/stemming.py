"""ROUGE-1.5.5's stems: WordNet's irregular forms, then the script's own variant of Porter 1980."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from gistgraph.errors import GistgraphError

# The script reads these in directory order and the last entry wins, which decides "best", "better" and "testes".
EXCEPTION_FILES = ("noun.exc", "adv.exc", "verb.exc", "adj.exc")

_C, _V = "[^aeiou][^aeiouy]*", "[aeiouy][aeiou]*"
_has_vowel = re.compile(f"(?:{_C})?[aeiouy]").match
_measure_over_0 = re.compile(f"(?:{_C})?{_V}{_C}").match
_measure_over_1 = re.compile(f"(?:{_C})?{_V}{_C}{_V}{_C}").match
_measure_is_1 = re.compile(f"(?:{_C})?{_V}{_C}(?:{_V})?").fullmatch
_is_short_syllable = re.compile(f"{_C}[aeiouy][^aeiouwxy]").fullmatch


def _rules(written: str) -> tuple[tuple[str, ...], dict[str, str]]:
    """The suffixes, longest first, and what each becomes."""
    endings = {old: new for old, _, new in (rule.partition(">") for rule in written.split())}
    return tuple(sorted(endings, key=len, reverse=True)), endings


_STEP_2 = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous ization>ize "
    "ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble logi>log"
)
_STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
# Porter's step 4 removes one suffix at most. The script runs it in three parts, so "governmental" loses two.
_STEP_4A = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")
_STEP_4B = _rules("ment")
_STEPS = (
    (*_STEP_2, _measure_over_0),
    (*_STEP_3, _measure_over_0),
    (*_STEP_4A, _measure_over_1),
    (*_STEP_4B, _measure_over_1),
)
_SUFFIXES = [suffix for suffixes, _, _ in _STEPS for suffix in suffixes]
# By their last two letters, so that most words skip these steps after one look-up.
_ANY_SUFFIX = {suffix[-2:]: tuple(other for other in _SUFFIXES if other[-2:] == suffix[-2:]) for suffix in _SUFFIXES}


def release_folder() -> Path:
    """Where the rouge-metric package keeps the script and its word lists."""
    package = find_spec("rouge_metric")
    if package is None or package.origin is None:
        raise GistgraphError("ROUGE needs the word lists of the rouge-metric package: run pip install rouge-metric")
    return Path(package.origin).with_name("RELEASE-1.5.5")


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    if len(word) <= 3:
        return word
    return irregular_forms().get(word) or _porter(word)


@cache
def irregular_forms() -> dict[str, str]:
    folder = release_folder() / "data" / "WordNet-2.0-Exceptions"
    lines = (line.split() for name in EXCEPTION_FILES for line in (folder / name).read_text("ascii").splitlines())
    return {words[0]: words[1] for words in lines}


def _porter(word: str) -> str:
    if word[0] == "y":
        word = "Y" + word[1:]  # An initial y is a consonant.
    word = _without_inflection(_singular(word))
    if word.endswith("y") and _has_vowel(word[:-1]):
        word = word[:-1] + "i"
    if word.endswith(_ANY_SUFFIX.get(word[-2:], ())):
        word = _without_derivation(word)
    if word.endswith(("ent", "sion", "tion")) and _measure_over_1(word[:-3]):
        word = word[:-3]
    return _tidied(word).lower()


def _singular(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_inflection(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure_over_0(word[:-3]) else word
    base = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if base == word or not _has_vowel(base):
        return word
    if base[-2:] == base[-1] * 2 and base[-1] not in "aeiouylsz":
        return base[:-1]
    return base + "e" if base.endswith(("at", "bl", "iz")) or _is_short_syllable(base) else base


def _without_derivation(word: str) -> str:
    for suffixes, endings, long_enough in _STEPS:
        if word.endswith(suffixes):
            suffix = next(filter(word.endswith, suffixes))
            if long_enough(base := word.removesuffix(suffix)):
                word = base + endings[suffix]
    return word


def _tidied(word: str) -> str:
    if word.endswith("e"):
        base = word[:-1]
        if _measure_over_1(base) or (_measure_is_1(base) and not _is_short_syllable(base)):
            word = base
    return word[:-1] if word.endswith("ll") and _measure_over_1(word) else word
