"""Sentences as exact spans of their document."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from gistgraph.cluster import Document, Span
from gistgraph.text.blocks import LIST_MARKER, block_spans
from gistgraph.text.tags import lexicon
from gistgraph.text.wire import dateline_end, note_spans

MAX_SENTENCE_WORDS = 150
_PIECE_WORDS = 50
_SPACE = re.compile(r"[^\S ]")
_WORD = re.compile(r"\S+")
_MARK_RUN = re.compile(r"[.!?]{4,}")
_CLOSERS = "\"'”’)\\]」』"
_FOREIGN_END = re.compile(rf"[。！？।؟]+[{_CLOSERS}]*")
_GLUED_END = re.compile(rf"[.!?][{_CLOSERS}]?(?=[A-ZÀ-Þ])")
_GLUED_WORDS = re.compile(
    rf"[\"'“‘(]*(?P<last>[\w'’%$,-]*)\)?[.!?][{_CLOSERS}]?(?P<next>[A-ZÀ-Þ](?:[^\W\d_]|['’-])*)[,;:.!?]?"
)
# Abbreviations that are also words, and far more often words when a full stop follows.
_WORDS_FIRST = frozenset({"no", "art", "sat", "sun", "fed", "west", "south", "bank", "up", "in", "or", "me", "am"})


@cache
def _punkt() -> Any:
    import nupunkt

    model, known = nupunkt.load_default_model(), lexicon()
    # The model was trained on legal text, and takes words such as "bank" and "york" for abbreviations.
    for word in model.abbreviations:
        is_word = word.isalpha() and len(word) > 1 and any(f in known for f in (word, word.title(), word.upper()))
        if word in _WORDS_FIRST or (is_word and f"{word.title()}." not in known and f"{word}." not in known):
            model.remove_abbreviation(word)
    return model


def sentence_spans(text: str) -> list[Span]:
    """Split `text`. Every character but white space lies in exactly one span."""
    return [span for start, end in block_spans(text) for span in _split_block(text, start, end)]


def prose_spans(document: Document) -> list[Span]:
    """The sentences of `document`, less datelines, wire notes, list markers and what its reader skipped."""
    text, spans = document.text, []
    for left, right in _between(document.skipped, 0, len(text)):
        for start, end in block_spans(text[left:right]):
            start, end = start + left, end + left
            if marker := LIST_MARKER.match(text, start, end):
                start = marker.end()
            notes = [(start + a, start + b) for a, b in note_spans(text[start:end])]
            for first, last in _between(notes, start, end):
                spans += _split_block(text, dateline_end(text, first, last), last)
    return spans


def _between(spans: "tuple[Span, ...] | list[Span]", start: int, end: int) -> Iterator[Span]:
    for left, right in sorted(spans):
        if left > start:
            yield start, left
        start = max(start, right)
    if start < end:
        yield start, end


def _split_block(text: str, start: int, end: int) -> Iterator[Span]:
    block = _SPACE.sub(" ", text[start:end])
    # Punkt takes quadratic time on long runs of marks.
    masked = _MARK_RUN.sub(lambda run: "," * (len(run[0]) - 1) + run[0][-1], block)
    cuts = {0, len(block), *(mark.end() for mark in _FOREIGN_END.finditer(block)), *_glued_ends(block)}
    for _, cut in _punkt().span_tokenize(masked):
        numbered = block[max(cut - 3, 0) : cut].lower() == "no." and block[cut : cut + 4].lstrip()[:1].isdigit()
        if not numbered:
            cuts.add(cut)
    for left, right in pairwise(sorted(cuts)):
        piece = block[left:right]
        if stripped := piece.strip():
            yield from _capped(stripped, start + left + len(piece) - len(piece.lstrip()))


def _glued_ends(block: str) -> Iterator[int]:
    """Sentence ends that lack their space, as told from "Mr.Smith", "www.Example.org" and "Path.Open()"."""
    for mark in _GLUED_END.finditer(block):
        before = block[max(mark.start() - 40, 0) : mark.start()].rpartition(" ")[2]
        words = _GLUED_WORDS.fullmatch(before + block[mark.start() : mark.end() + 40].partition(" ")[0])
        if not words or words.start("next") != len(before) + len(mark[0]):
            continue
        last, following = words["last"], words["next"]
        abbreviated = mark[0] == "." and (
            (len(last) == 1 and last.isalpha()) or "_" in last or last.lower() in _punkt().abbreviations
        )
        is_word = following[1:] == following[1:].lower() or following.lower() in lexicon() or block[:200].isupper()
        if is_word and not abbreviated and following not in ("NET", "COM"):
            yield mark.end()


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
