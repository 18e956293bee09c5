"""`gistgraph summarize`: a user's files to a summary with sources."""

import shutil
import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gistgraph import atomic
from gistgraph.cli.console import tell
from gistgraph.cli.options import MAX_SENTENCES, MaxSentences, Model, Query, Sentences, Trim, TrimMode, Words
from gistgraph.cluster import Document
from gistgraph.errors import InputError, require
from gistgraph.readers.limits import Limits

if TYPE_CHECKING:
    from gistgraph.summarizer import Explanation

_EXAMPLES = Path(__file__).parents[1] / "examples"
_STDIN = "-"
_WIDEST_LINE = 100


class _Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"


_FORMAT_OF_SUFFIX = {".json": _Format.JSON, ".md": _Format.MARKDOWN, ".html": _Format.HTML, ".htm": _Format.HTML}


def summarize(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH", help="Files and folders, or - for standard input.")
    ] = None,
    query: Query = None,
    words: Words = None,
    sentences: Sentences = None,
    model: Model = "default",
    trim: Trim = TrimMode.NONE,
    output_format: Annotated[
        _Format | None, typer.Option("--format", help="[default: by the name of --out, or text]")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", dir_okay=False, readable=False, help="Write to this file.")
    ] = None,
    example: Annotated[bool, typer.Option("--example", help="Summarize the five bundled documents.")] = False,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="For text that is not UTF-8, UTF-16 or Windows-1252.")
    ] = None,
    max_file_mb: Annotated[int, typer.Option(min=1, metavar="N", help="Refuse a larger file.")] = Limits.file_mb,
    max_unpacked_mb: Annotated[
        int, typer.Option(min=1, metavar="N", help="Refuse a file that unpacks to more.")
    ] = Limits.unpacked_mb,
    max_sentences: MaxSentences = MAX_SENTENCES,
) -> None:
    """Summarize text, Markdown, HTML, PDF and Word files."""
    from gistgraph.summarizer import Summarizer

    require(words is None or sentences is None, "give --words or --sentences, not both")
    require(not (example and paths), "give files or --example, not both")
    summarizer = Summarizer.load(model)
    limits = Limits(file_mb=max_file_mb, unpacked_mb=max_unpacked_mb, sentences=max_sentences)
    documents = _examples() if example else _read(paths or [], encoding, limits, out)
    explanation = summarizer.explain(
        documents, query, words, sentences=sentences, trim=trim.value, max_sentences=max_sentences
    )
    _write(explanation, output_format or _FORMAT_OF_SUFFIX.get(out.suffix.lower() if out else ""), out)


def _examples() -> list[Document]:
    from gistgraph.readers.files import read_documents

    return [replace(document, id=Path(document.id).name) for document in read_documents([_EXAMPLES])]


def _read(paths: list[str], encoding: str | None, limits: Limits, out: Path | None) -> list[Document]:
    from gistgraph.readers.files import read_documents

    require(bool(paths) or not sys.stdin.isatty(), "name files or folders to summarize, or try --example")
    # An unset shell variable must not stand for the whole current folder.
    require(all(paths), "a path is empty")
    files = [Path(path) for path in paths if path != _STDIN]
    if out and out.is_file():
        overwrites = any(file.exists() and file.samefile(out) for file in files)
        require(not overwrites, f"{out} is one of the documents; give --out another name")
    sources = [sys.stdin.buffer if path == _STDIN else path for path in dict.fromkeys(paths or [_STDIN])]
    if documents := read_documents(sources, encoding, limits, leave_out=out):
        return documents
    raise InputError(f"found no usable document in {', '.join(paths[:3]) or 'stdin'}{', ...' * (len(paths) > 3)}")


def _write(explanation: "Explanation", output_format: _Format | None, out: Path | None) -> None:
    if out:
        atomic.write_text(out, _render(explanation, output_format, None))
        tell(f"wrote {out}")
    elif sys.stdout.isatty():
        print(_render(explanation, output_format, min(shutil.get_terminal_size().columns, _WIDEST_LINE)), end="")
    else:
        # A pipe's default encoding may lack the documents' characters.
        sys.stdout.buffer.write(_render(explanation, output_format, None).encode())
        sys.stdout.buffer.flush()


def _render(explanation: "Explanation", output_format: _Format | None, width: int | None) -> str:
    from gistgraph.reports.citations import cite
    from gistgraph.reports.plain import as_json, as_markdown, as_text

    if output_format is _Format.HTML:
        from gistgraph.reports.page import as_html

        return as_html(explanation)
    if output_format is _Format.JSON:
        return as_json(explanation.summary)
    citations = cite(explanation.summary, explanation.text.documents)
    return as_markdown(citations) if output_format is _Format.MARKDOWN else as_text(citations, width)
