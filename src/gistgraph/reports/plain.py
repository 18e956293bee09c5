"""A summary as text, Markdown or JSON."""

import json
import re
import textwrap

from gistgraph.reports.citations import CONTROL, Citation
from gistgraph.summary import Summary

_MARKUP = re.compile(r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+=-]")
_ITEM_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def as_text(citations: list[Citation], width: int | None = None) -> str:
    """One sentence a line, or wrapped to `width` with its later lines indented."""
    lines = [f"{citation.wording} [{citation.number}]" for citation in citations]
    if width:
        wrapper = textwrap.TextWrapper(width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
        lines = [wrapper.fill(line) for line in lines]
    return "\n".join([*lines, "", *(f"[{number}] {source}" for number, source in _sources(citations)), ""])


def as_markdown(citations: list[Citation]) -> str:
    items = [f"- {_literal(citation.wording)} \\[{citation.number}\\]" for citation in citations]
    sources = [f"{number}. {_literal(source.strip())}" for number, source in _sources(citations)]
    return "\n".join([*items, "", "Sources:", "", *sources, ""])


def as_json(summary: Summary) -> str:
    text = json.dumps(summary.to_dict(), ensure_ascii=False, indent=2)
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _sources(citations: list[Citation]) -> list[tuple[int, str]]:
    return sorted({(citation.number, citation.source) for citation in citations})


def _literal(text: str) -> str:
    """Markdown that displays as `text`."""
    return _ITEM_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
