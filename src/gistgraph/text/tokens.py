"""Words in any script, their stems, and the stop list."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# Python's \w leaves out combining marks, which would break up accented, Arabic, Hebrew and Indic words.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e30-\u0e4e\u00ad"
_LETTER = rf"[^\W_{_UNSPACED}]"
_TOKEN = re.compile(
    rf"https?://\S+|((?:[A-Za-z]\.){{2,}}|\d+(?:[.,]\d+)+|{_LETTER}+(?:[{_MARKS}]+{_LETTER}*)*|[{_UNSPACED}])"
)
_UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")

STOP_WORDS = frozenset(
    """
    a about above across actually after again against ago ah all almost along already also although always am among
    an and another any anybody anyone anything anyway are aren around as at away be became because become been before
    behind being below beside besides between beyond both but by came can cannot come could couldn d did didn do does
    doesn doing don done down during each either else enough etc even ever every everybody everyone everything few for
    from further get gets getting go goes going gonna got had hadn has hasn have haven having he hence her here hers
    herself him himself his hmm how however i if in indeed instead into is isn it its itself just least less let like
    ll m many may maybe me meanwhile might mm more moreover most mr mrs ms much must my myself near neither never
    nevertheless no nobody none nor not nothing now of off often oh ok okay on once one only onto or other others
    otherwise our ours ourselves out over own per perhaps quite rather re really s said same say saying says several
    shall she should shouldn since so some somebody someone something sometimes still such t than that the their theirs
    them themselves then there therefore these they thing things this those though through throughout thus to told too
    toward towards uh um under unless until up upon us ve very via was wasn we well were weren what whatever when
    whenever where whereas whether which while who whoever whom whose why will with within without would wouldn yeah
    yes yet you your yours yourself
    """.split()  # noqa: SIM905
)


def tokenize(text: str) -> list[str]:
    """The words and numbers of `text` as written. Web addresses are left out."""
    return [token for token in _TOKEN.findall(text) if token]


@lru_cache(maxsize=1 << 16)
def term_of(word: str) -> tuple[str, bool]:
    """The Porter stem of `word` and whether it is a stop word. Stop words stay whole."""
    folded = unicodedata.normalize("NFKC", word).casefold().replace("\u00ad", "")
    if folded in STOP_WORDS:
        return folded, True
    # A stemmer holds state, so threads cannot share one; making one is cheap.
    return Stemmer.Stemmer("porter", 0).stemWord(folded), False


def count_words(text: str) -> int:
    """Words split at white space. Two Chinese or Japanese characters count as one more, or no limit would bind."""
    unspaced = 0 if text.isascii() else len(_UNSPACED_CHARACTER.findall(text))
    return len(text.split()) + unspaced // 2
