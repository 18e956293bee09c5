"""Sentences as exact spans of their document."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from gistgraph.cluster import Document, Span
from gistgraph.text.blocks import block_spans, marker_spans
from gistgraph.text.tags import lexicon
from gistgraph.text.tokens import STOP_WORDS
from gistgraph.text.wire import wire_spans

MAX_SENTENCE_WORDS = 150
_PIECE_WORDS = 50
_SPACE = re.compile(r"[^\S ]")
_WORD = re.compile(r"\S+")
_MARK_RUN = re.compile(r"[.!?]{4,}")
_CLOSERS = "\"'”’)\\]」』"
# Punkt knows neither other scripts' full stops nor one inside Markdown's emphasis.
_OTHER_END = re.compile(rf"[。！？।؟۔։።]+[{_CLOSERS}]*|(?<=[a-z]{{2}})[.!?][*_]{{1,3}}(?= +[*_]*[A-Z])")
_GLUED_END = re.compile(rf"[.!?](?:''|[{_CLOSERS}])?(?=(?:[“‘(]|``)?[A-ZÀ-Þ])|(?<=[a-z]{{3}})[.!?](?=\d+ [a-z])")
_GLUED_WORDS = re.compile(
    rf"[\"'“‘(`]*(?P<last>[\w'’%$,-]*|[$\d][\d.,]*%?)[)\"”]?[.!?](?:''|[{_CLOSERS}])?"
    r"(?P<next>[“‘(`]*(?:(?:Mrs?|Ms|Dr)\.\w+|(?:[A-Z]\.){2,}|[A-ZÀ-Þ](?:[^\W\d_]|['’-])*|\d+))[,;:.!?]?[\"'”’]*"
)
_WORD_BEFORE = re.compile(r"[^\W_][\w.]*$")
_WORD_AFTER = re.compile(r" *[\"'“‘`(]*([\w’']+\.?|\S)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]|Ph\.D")
_NUMBERING = re.compile(r" *(?:\d{1,3}\.)+")
# Abbreviations that are also words, and far more often words when a full stop follows.
_WORDS_FIRST = frozenset("ago am art bank fed ill in me no or sat south sun up west".split())  # noqa: SIM905
_BEFORE_NAME = frozenset(
    """adm amb brig capt cmdr col cpl det dr drs ft gen gens gov hon insp lt maj messrs mlle mme mr mrs ms msgr mt pfc
    prof pvt rep reps rev sen sens sgt spc st supt v vs""".split()  # noqa: SIM905
)
_BEFORE_NUMBER = frozenset("approx art ca ch eq fig figs no nos p pp sec sect tel vol".split())  # noqa: SIM905


@cache
def _punkt() -> Any:
    import nupunkt

    model, known = nupunkt.load_default_model(), lexicon()
    # The model was trained on legal text, and takes words such as "bank" and "york" for abbreviations.
    for word in model.abbreviations:
        is_word = word.isalpha() and len(word) > 1 and any(f in known for f in (word, word.title(), word.upper()))
        is_listed = f"{word.title()}." in known or f"{word}." in known
        if word in _WORDS_FIRST or not word.isascii() or (is_word and not is_listed):
            model.remove_abbreviation(word)
    return model


def sentence_spans(text: str) -> list[Span]:
    """Split `text`. Every character but white space lies in exactly one span."""
    return [span for start, end in block_spans(text) for span in _split_block(text, start, end)]


def prose_spans(document: Document) -> list[Span]:
    """The sentences of `document`, less datelines, wire notes, list markers and what its reader skipped."""
    text = document.text
    stretches = between(document.skipped, len(text))
    blocks = [(left + a, left + b) for left, right in stretches for a, b in block_spans(text[left:right])]
    gaps = [*between(blocks, len(text)), *marker_spans(text, blocks), *wire_spans(text, blocks)]
    return [span for start, end in between(gaps, len(text)) for span in _split_block(text, start, end)]


def between(spans: Iterable[Span], length: int) -> Iterator[Span]:
    """What `spans` leave uncovered of a text of `length` characters."""
    start = 0
    for left, right in sorted(spans):
        if start < min(left, length):
            yield start, min(left, length)
        start = max(start, right)
    if start < length:
        yield start, length


def _split_block(text: str, start: int, end: int) -> Iterator[Span]:
    block = _SPACE.sub(" ", text[start:end])
    cuts = {0, len(block), *(mark.end() for mark in _OTHER_END.finditer(block)), *_glued_ends(block)}
    # Punkt takes quadratic time on long runs of marks.
    masked = _MARK_RUN.sub(lambda run: "," * (len(run[0]) - 1) + run[0][-1], block)
    cuts.update(cut for _, cut in _punkt().span_tokenize(masked) if not _runs_on(block, cut))
    for left, right in pairwise(sorted(cuts)):
        piece = block[left:right]
        if stripped := piece.strip():
            yield from _capped(stripped, start + left + len(piece) - len(piece.lstrip()))


def _runs_on(block: str, cut: int) -> bool:
    """Whether the full stop before `cut` belongs to an abbreviation in the middle of a sentence."""
    after = _WORD_AFTER.match(block, cut)
    if not after or block[cut - 1] != ".":
        return False
    if after[1] in ",;)" or block.startswith("''", cut) or (cut < 20 and _NUMBERING.fullmatch(block, 0, cut)):
        return True
    before = _WORD_BEFORE.search(block[max(cut - 20, 0) : cut - 1])
    last, following = before[0] if before else "", after[1]
    if following[0].isdigit():
        return last.lower() in _BEFORE_NUMBER
    if last.lower() in _BEFORE_NAME:
        return following.islower() or following.lower() not in STOP_WORDS
    is_short_form = _INITIALS.fullmatch(last) or f"{last}." in lexicon()
    return bool(is_short_form) and following.islower() and last not in _WORDS_FIRST


def _glued_ends(block: str) -> Iterator[int]:
    """Sentence ends that lack their space, as told from "Mr.Smith", "www.Example.org" and "Path.Open()"."""
    for mark in _GLUED_END.finditer(block):
        before = block[max(mark.start() - 40, 0) : mark.start()].rpartition(" ")[2]
        words = _GLUED_WORDS.fullmatch(before + block[mark.start() : mark.end() + 40].partition(" ")[0])
        if not words or not words["last"] or words.start("next") != len(before) + len(mark[0]):
            continue
        last, following = words["last"], words["next"].lstrip("“‘(`").partition(".")[0]
        abbreviated = mark[0] == "." and (
            (len(last) == 1 and last.isalpha()) or "_" in last or _is_abbreviation(last.lower())
        )
        is_word = _is_word(following) or block[:200].isupper()
        if is_word and not abbreviated and following not in ("NET", "COM", "ORG", "TXT", "PDF"):
            opens_quote = mark[0][-1] == '"' and block.count('"', max(mark.start() - 2000, 0), mark.start()) % 2 == 0
            yield mark.end() - opens_quote


def _is_word(word: str) -> bool:
    """False for "OpenFile" and other names in code."""
    plain = word.removeprefix("Mc").istitle() or word[1:] == word[1:].lower()
    return plain or word in lexicon() or word.lower() in lexicon()


def _is_abbreviation(word: str) -> bool:
    return word in _BEFORE_NAME or word in _punkt().abbreviations


def _capped(sentence: str, offset: int) -> Iterator[Span]:
    """Text with no sentence ends, such as a raw transcript, is cut at its strongest punctuation."""
    if sentence.count(" ") < MAX_SENTENCE_WORDS or len(sentence.split()) <= MAX_SENTENCE_WORDS:
        yield offset, offset + len(sentence)
        return
    words, first = list(_WORD.finditer(sentence)), 0
    while len(words) - first > _PIECE_WORDS:
        window = range(first + 10, first + _PIECE_WORDS)
        last = max(window, key=lambda i: (",:;.".find(words[i][0][-1]), i))
        yield offset + words[first].start(), offset + words[last].end()
        first = last + 1
    yield offset + words[first].start(), offset + words[-1].end()
