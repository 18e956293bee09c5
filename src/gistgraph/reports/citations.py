"""A summary as people read it: plain sentences, each with the number of its source."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gistgraph.cluster import Document
from gistgraph.readers.formats import is_markdown
from gistgraph.summary import Summary, SummarySentence

# What can drive a terminal or reverse the text around it, and the stand-ins for a file name's undecodable bytes.
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUOTE_MARKS = re.compile(r"(?<=[\r\n])[ \t]*(?:>+[ \t]+)+")


@dataclass(frozen=True)
class Citation:
    wording: str
    number: int
    """From 1. Sentences from the same file and page share it."""
    source: str
    sentence: SummarySentence


def cite(summary: Summary, documents: Iterable[Document]) -> list[Citation]:
    texts = {document.id: document.text for document in documents}
    numbers: dict[str, int] = {}
    return [
        Citation(
            wording(sentence.text, sentence.document, texts[sentence.document][sentence.start : sentence.end]),
            numbers.setdefault(sentence.source, len(numbers) + 1),
            one_line(sentence.source),
            sentence,
        )
        for sentence in summary.sentences
    ]


def wording(sentence: str, document: str, source: str) -> str:
    """`sentence` less Markdown's marks, and the ">" that begins each line of a quoted `source`."""
    if sentence.count(" > ") == len(_QUOTE_MARKS.findall(source)):
        sentence = sentence.replace(" > ", " ")
    if is_markdown(document):
        from gistgraph.readers.markdown import without_marks

        sentence = without_marks(sentence)
    return visible(sentence)


def visible(text: str) -> str:
    """Control characters as escapes such as \\x1b."""
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n")
