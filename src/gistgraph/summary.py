"""The output of every summarizer: sentences that say where they came from."""

from dataclasses import asdict, dataclass
from html import escape
from typing import Any


@dataclass(frozen=True)
class SummarySentence:
    text: str
    document: str
    start: int
    """With `end`, the whole source sentence in the document's text, even when `text` was trimmed."""
    end: int
    score: float
    """The ranker's salience, scaled so that the cluster's best sentence has 1."""
    page: int | None = None
    support: int = 1
    """How many documents, its own included, hold a sentence that says much the same."""

    @property
    def source(self) -> str:
        return self.document if self.page is None else f"{self.document}, page {self.page}"


@dataclass(frozen=True)
class Summary:
    sentences: tuple[SummarySentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def to_dict(self) -> dict[str, Any]:
        return {"summary": self.text, "sentences": [asdict(sentence) for sentence in self.sentences]}

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        items = "".join(
            f"<li>{escape(sentence.text)} <small style='opacity:.7'>{escape(sentence.source)}</small></li>"
            for sentence in self.sentences
        )
        # The classes stop a notebook from typesetting the text between two dollar signs.
        return f"<ol class='tex2jax_ignore mathjax_ignore'>{items}</ol>"
