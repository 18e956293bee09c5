"""A table of text, written as Markdown, LaTeX or CSV. Names in it stay text in all three."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# An underscore inside a word is no emphasis, and row names are full of them.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|$&~]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"±": r"$\pm$", "–": "--", "†": r"$^\dagger$", "‡": r"$^\ddagger$", "ρ": r"$\rho$"}
)


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def markdown(self) -> str:
        lines = [[_markdown(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        table = "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
        notes = "\n".join(f"- {_markdown(note)}" for note in self.notes)
        return "\n\n".join(filter(None, [f"**{_markdown(self.title)}**", table, notes])) + "\n"

    def latex(self) -> str:
        """Needs the booktabs package."""
        header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in (self.header, *self.rows))
        caption = " ".join(map(_latex, [f"{self.title}.", *self.notes]))
        opening = [r"\begin{table*}", r"\centering\small", rf"\begin{{tabular}}{{{'l' * len(self.header)}}}"]
        closing = [r"\end{tabular}", rf"\caption{{{caption}}}", r"\end{table*}"]
        return "\n".join([*opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", *closing]) + "\n"

    def _repr_markdown_(self) -> str:
        return self.markdown()


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(cell, str):
        return cell
    text = _one_line(cell)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))


def _latex(text: str) -> str:
    return _one_line(text).translate(_LATEX)
