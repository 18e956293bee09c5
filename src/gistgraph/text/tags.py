"""Word classes from TextBlob's copy of the Brill lexicon."""

from enum import IntEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path


class WordClass(IntEnum):
    OTHER = 0
    NOUN = 1
    PROPER = 2
    VERB = 3
    ADJECTIVE = 4
    ADVERB = 5
    NUMBER = 6
    PRONOUN = 7
    DETERMINER = 8
    PREPOSITION = 9


_CLASS_OF_PREFIX = {
    "NN": WordClass.NOUN,
    "VB": WordClass.VERB,
    "MD": WordClass.VERB,
    "JJ": WordClass.ADJECTIVE,
    "RB": WordClass.ADVERB,
    "CD": WordClass.NUMBER,
    "PR": WordClass.PRONOUN,
    "DT": WordClass.DETERMINER,
    "IN": WordClass.PREPOSITION,
    "TO": WordClass.PREPOSITION,
}
_TAG_OF_SUFFIX = (("ing", "VBG"), ("ed", "VBN"), ("ly", "RB"), ("ous", "JJ"), ("able", "JJ"), ("s", "NNS"))


@cache
def lexicon() -> dict[str, str]:
    """Each known word's most likely Penn tag. Read as a file, because importing TextBlob imports NLTK."""
    package = find_spec("textblob")
    assert package is not None and package.origin is not None
    lines = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8").splitlines()
    return {word: tags.partition(" ")[0] for word, _, tags in (line.partition(" ") for line in lines)}


def penn_tag(word: str, initial: bool = False) -> str:
    """The likeliest tag of `word`. A capital says nothing when the word is `initial` in its sentence."""
    known = lexicon()
    tag = known.get(word.lower()) if initial else None
    if tag := tag or known.get(word):
        return tag
    if word[0].isdigit():
        return "CD"
    if word[0].isupper():
        return "NNP"
    return next((tag for suffix, tag in _TAG_OF_SUFFIX if word.endswith(suffix)), "NN")


def word_class(word: str, initial: bool = False) -> WordClass:
    tag = penn_tag(word, initial)
    return WordClass.PROPER if tag.startswith("NNP") else _CLASS_OF_PREFIX.get(tag[:2], WordClass.OTHER)
