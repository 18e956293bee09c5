"""Which cuts a mode allows, and which combinations of them are offered."""

import re
from typing import Literal

from gistgraph.errors import require
from gistgraph.text.trimming.asides import aside_cuts
from gistgraph.text.trimming.attributions import attribution_cuts, trailing_attribution
from gistgraph.text.trimming.clauses import has_clause, split_parts
from gistgraph.text.trimming.cuts import Cut, apply_cuts, without_stranding
from gistgraph.text.trimming.phrases import phrase_cuts
from gistgraph.text.trimming.sketch import Sketch, sketch
from gistgraph.text.trimming.times import time_cuts
from gistgraph.text.trimming.vocabulary import NEGATION, qualifies_claim

TrimMode = Literal["none", "safe", "full"]

_LONGEST = 1000  # Characters. It bounds the time that any sentence takes.
_FEWEST_TOKENS = 3
_MOST_SPARED = 4
_SAFE = frozenset(
    {"bracket", "connective", "filler", "title", "dash", "appositive", "relative", "participle", "example"}
)
_LIGHT = frozenset({"bracket", "connective", "filler", "title", "adverb", "time", "venue", "age", "alternative"})
_CONTRAST = re.compile(r"\b(?:or|but|yet|though|although|albeit)\b")
_MAY_HOLD_NEGATION = frozenset({"relative", "attribution"})


def trim_variants(sentence: str, mode: str) -> list[str]:
    """Up to six distinct shorter versions of `sentence`, shortest last. `mode` is a `TrimMode`."""
    require(mode in ("none", "safe", "full"), f'unknown trim mode "{mode}": choose from none, safe, full')
    if mode == "none" or len(sentence) > _LONGEST or sentence.endswith("?") or not (sketched := sketch(sentence)):
        return []
    cuts = _find_cuts(sketched)
    allowed = [cut for cut in cuts if _is_allowed(sketched, cut, mode)]
    variants = {
        apply_cuts(sketched, chosen, [cut for cut in cuts if cut not in chosen])
        for combination in _combinations(allowed)
        if (chosen := without_stranding(combination, cuts)) and _leaves_enough(sketched, chosen)
    }
    return sorted(variants, key=lambda text: (-text.count(" "), -len(text), text))


def _find_cuts(sentence: Sketch) -> list[Cut]:
    parts = split_parts(sentence, 0, sentence.end)
    if not all(part.shape for part in parts):
        return []
    trailing = trailing_attribution(sentence, parts)
    claim = parts[:trailing]
    if trailing is None and not has_clause(sentence.shape):
        return []
    return [
        *attribution_cuts(sentence, parts, trailing),
        *aside_cuts(sentence, claim),
        *phrase_cuts(sentence, claim[-1].stop),
        *time_cuts(sentence),
    ]


def _is_allowed(sentence: Sketch, cut: Cut, mode: str) -> bool:
    removed = sentence.source(cut.start, cut.stop)
    # Deleting the word after "a" or "an" could call for the other; an odd star would break Markdown's emphasis.
    if sentence.lower[cut.start - 1] in ("a", "an") or removed.count("*") % 2:
        return False
    if mode == "safe":
        return cut.rule in _SAFE and not qualifies_claim(removed) and not _completes_claim(sentence, cut)
    return cut.rule in _MAY_HOLD_NEGATION or not NEGATION.search(removed)


def _completes_claim(sentence: Sketch, cut: Cut) -> bool:
    """Both "but" and "or" limit a claim, a quotation may be all that was said, and a number needs its unit."""
    if sentence.shape[cut.start - 1 : cut.stop] == "C(":
        return True
    contrasts = cut.rule != "connective" and _CONTRAST.search(sentence.source(cut.start, cut.stop))
    return bool(contrasts) or "Q" in sentence.shape[cut.start : cut.stop]


def _combinations(cuts: list[Cut]) -> list[list[Cut]]:
    """All cuts, the light ones, and all but one of the longest heavy ones."""
    light = [cut for cut in cuts if cut.rule in _LIGHT]
    heavy = sorted((cut for cut in cuts if cut.rule not in _LIGHT), key=lambda cut: cut.start - cut.stop)
    but_one = [[cut for cut in cuts if cut != spared] for spared in heavy[:_MOST_SPARED]] if len(heavy) > 1 else []
    return [chosen for chosen in (cuts, light if heavy else [], *but_one) if chosen]


def _leaves_enough(sentence: Sketch, cuts: list[Cut]) -> bool:
    letters = list(sentence.shape)
    for cut in cuts:
        letters[cut.start : cut.stop] = [""] * (cut.stop - cut.start)
    left = "".join(letters)
    return left.startswith("Q") or (len(left) > _FEWEST_TOKENS and has_clause(left))
