"""A sentence as tokens and one letter for each, so that rules can match grammar with regular expressions.

    N noun      n plural     P name        O pronoun      C number    D determiner   J adjective   R adverb
    A auxiliary V finite     B base verb   E past form    K participle only          G -ing form
    I preposition            T to          S subordinator W wh-word   t that         & conjunction
    Q quotation ( brackets or a pair of dashes            , comma     - dash         ; (semi)colon . the end

A quotation or a bracket is one token, so no rule can alter or unbalance it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from gistgraph.cluster import Span
from gistgraph.text.tags import lexicon, penn_tag
from gistgraph.text.trimming.vocabulary import words

_TOKEN = re.compile(
    r"""(?P<Q>``.*?(?:''(?!')|"|``|$)|“.*?(?:”|$)|(?<![^\s(-])"(?=.).*?(?:"|''|$)
        |(?<!\S)[`'‘](?=[^\d'\s]).*?(?:['’`](?!\w)|$))
    |(?P<bracket>(?<!\S)(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])(?![\w(\['’-]))
    |(?P<closer>''|["”]|(?<=[,.!?])['’](?!\w))
    |(?P<dash>--+|—|(?<=\D\s)[-–_](?=\s))
    |(?P<mark>[,;:]|[.!]$)
    |(?:\w+|[^\s,;:.!"“”`'()\[\]—-]|-(?!-)|[,:](?=\w|/)|[.!](?!$)|(?<![,.!?])'(?!')|'(?=\w)|\([^\s()]*\))+
    |(?P<stray>\S)""",
    re.VERBOSE,
)
QUOTED_COMMA = re.compile(r",(?=[\s'\"”’]+$)")
_LETTER_OF_WORD = {
    word: letter
    for letter, listed in {
        "A": """is are was were am has have had do does did will would shall should can could may might must cannot
            it's he's she's that's there's they're we're you're i'm""",
        "S": """if unless because although though while whereas when whenever after before since until as once whether
            why how what whatever whoever""",
        "W": "who whom whose which where",
        "t": "that",
        "&": "and but or nor yet so",
        "O": "there",
        "D": "most many several such other",
        "I": "including according following amid despite via",
        "K": "been based born located situated done gone sung begun",
    }.items()
    for word in listed.split()
}
_LETTER_OF_TAG = {
    "NNS": "n", "NNP": "P", "NNPS": "P", "PRP": "O", "CD": "C", "DT": "D", "PDT": "D", "PRP$": "D", "JJ": "J",
    "JJR": "J", "JJS": "J", "RB": "R", "RBR": "R", "RBS": "R", "RP": "R", "MD": "A", "VBZ": "V", "VBP": "B", "VB": "B",
    "VBD": "E", "VBN": "E", "VBG": "G", "IN": "I", "TO": "T", "CC": "&",
}  # fmt: skip
_PLURALS = words("police people")
_VERB_AS_NOUN = re.compile(r"(?<=[DI])[VBE]|(?<=D)[GK]|(?<=DJ)[VB]")
_FUNCTION_LETTERS = frozenset("ADITS&")


@dataclass(frozen=True, slots=True)
class Sketch:
    text: str
    spans: list[Span]
    """Where each token lies in `text`. A comma inside closing quotes is an empty token after them."""
    lower: list[str]
    shape: str
    """One letter for each token. The last is always ".", empty if the sentence has no full stop of its own."""

    @property
    def end(self) -> int:
        return len(self.shape) - 1

    def source(self, start: int, stop: int) -> str:
        return self.text[self.spans[start][0] : self.spans[stop - 1][1]]


def sketch(text: str) -> Sketch | None:
    """None for text that is not English or whose brackets do not pair up."""
    tokens = _tokens(text)
    if not tokens:
        return None
    spans = [span for span, _ in tokens]
    written = [text[start:stop] for start, stop in spans]
    shape = "".join([letter or _letter(written[i], i == 0) for i, (_, letter) in enumerate(tokens)])
    if _is_foreign(shape):
        return None
    # The lexicon lists the "damaging" of ", damaging its ramp" as an adjective.
    shape = re.sub("(?<=,)[JN](?=D)", lambda word: "G" if written[word.start()].endswith("ing") else word[0], shape)
    shape = _VERB_AS_NOUN.sub(lambda verb: "N" if verb[0] in "VB" else "J", shape.replace("?", "N"))
    return Sketch(text, spans, [word.lower() for word in written], shape)


def _is_foreign(shape: str) -> bool:
    unknown, common_words = shape.count("?"), len(re.sub("[PCQ(,;.-]", "", shape))
    return unknown > 0 and (unknown > 0.3 * common_words or _FUNCTION_LETTERS.isdisjoint(shape))


def _tokens(text: str) -> list[tuple[Span, str]]:
    """Spans, with the letters of all but words."""
    tokens: list[tuple[Span, str]] = []
    for match in _TOKEN.finditer(text):
        kind, span = match.lastgroup, match.span()
        if kind is None:
            tokens.append((span, ""))
        elif kind == "stray":
            return []
        elif kind in ("Q", "closer"):
            if kind == "closer":  # The quotation began in an earlier sentence.
                tokens, span = [], (0, span[1])
            tokens.append((span, "Q"))
            if QUOTED_COMMA.search(match[0][-6:] if kind == "Q" else text[max(span[1] - 6, 0) : span[1]]):
                tokens.append(((span[1], span[1]), ","))
        else:
            tokens.append(
                (span, {"bracket": "(", "dash": "-"}.get(kind) or {":": ";", "!": "."}.get(match[0], match[0]))
            )
    if tokens and tokens[-1][1] != ".":
        tokens.append(((len(text), len(text)), "."))
    return _join_dash_pair(tokens)


def _join_dash_pair(tokens: list[tuple[Span, str]]) -> list[tuple[Span, str]]:
    dashes = [i for i, (_, letter) in enumerate(tokens) if letter == "-"]
    if len(dashes) != 2:
        return tokens
    first, last = dashes
    return [*tokens[:first], ((tokens[first][0][0], tokens[last][0][1]), "("), *tokens[last + 1 :]]


@lru_cache(maxsize=1 << 16)
def _letter(word: str, initial: bool) -> str:
    """The word's letter, or "?" for a plain lower-case word that English lacks."""
    plain = word.replace("’", "'")
    folded = plain.lower() if initial else plain
    if letter := _LETTER_OF_WORD.get(folded):
        return letter
    if folded.endswith(("n't", "'ll", "'ve", "'d")):
        return "A"
    if folded.endswith(("'s", "s'")):
        return "D"
    if folded in _PLURALS or word[0] in "$£€":
        return "n" if folded in _PLURALS else "C"
    if word[0].isupper() and not initial:
        return "O" if word == "I" else "P"
    tag = penn_tag(plain, initial)
    if tag in ("NN", "NNS") and word.isalpha() and not word[0].isupper() and word not in lexicon():
        return "?"
    if "-" in word and tag[0] == "V":
        return "J"
    return "K" if tag == "VBN" and word.endswith(("en", "wn", "rn")) else _LETTER_OF_TAG.get(tag, "N")
