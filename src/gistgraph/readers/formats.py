"""One file's bytes to a document, by the reader that its name calls for."""

import gzip
import re
import zlib
from io import BytesIO
from pathlib import PurePath

from gistgraph.cluster import Document
from gistgraph.errors import InputError
from gistgraph.readers.decoding import decode
from gistgraph.readers.layout import furniture_spans
from gistgraph.readers.limits import MEGABYTE, Limits
from gistgraph.text.sentences import between

_FORMATS = {
    **dict.fromkeys([".txt", ".text", ".rst"], "text"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".pdf": "pdf",
    ".docx": "word",
}
# What follows the last dot of "Apache-2.0" or "README.Debian" names no format.
_UNTYPED = re.compile(r"[^.]*|.*\.\d+|(?:README|LICEN[CS]E|COPYING|NEWS|(?i:changelog))\.[A-Z]\w*")
_SIGNATURES = {"pdf": re.compile(rb"%PDF-"), "html": re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)")}


def format_of(name: str) -> str:
    """One of the values of `_FORMATS`, or "untyped" when only the content can tell."""
    base = PurePath(name).name.removesuffix(".gz")
    suffix = PurePath(base).suffix.lower()
    if suffix in _FORMATS or _UNTYPED.fullmatch(base.lstrip(".")):
        return _FORMATS.get(suffix, "untyped")
    raise InputError(f"{name}: unknown file type {suffix} (text, Markdown, HTML, PDF and .docx are read)")


def is_markdown(name: str) -> bool:
    return _FORMATS.get(PurePath(name.removesuffix(".gz")).suffix.lower()) == "markdown"


def read_document(name: str, data: bytes, encoding: str | None = None, limits: Limits = Limits()) -> Document:  # noqa: B008
    """Raises InputError, naming the file and the cause, if there is no prose to be had."""
    if name.endswith(".gz"):
        data = _unpack(name, data, limits)
    if not data.strip():
        raise InputError(f"{name}: empty")
    if (kind := format_of(name)) == "untyped":
        kind = next((kind for kind, signature in _SIGNATURES.items() if signature.match(data)), "text")
    document = _read_as(kind, name, data, encoding, limits)
    text = document.text
    if not any(any(map(str.isalnum, text[start:end])) for start, end in between(document.skipped, len(text))):
        cause = "has no sentences outside headings, code and tables" if text.strip() else "empty of text"
        raise InputError(f"{name}: {cause}")
    return document


def _read_as(kind: str, name: str, data: bytes, encoding: str | None, limits: Limits) -> Document:
    # Each library takes a good part of a second to import, so only the one in use is loaded.
    if kind == "pdf":
        from gistgraph.readers.pdf import read_pdf

        return read_pdf(name, data, limits)
    if kind == "word":
        from gistgraph.readers.word import read_word

        return read_word(name, data, limits)
    if kind == "html":
        from gistgraph.readers.webpage import read_webpage

        return read_webpage(name, data, encoding)
    text = decode(data, name, encoding)
    limits.check_sentences(text)
    if kind == "markdown":
        from gistgraph.readers.markdown import read_markdown

        return read_markdown(name, text)
    return Document(name, text, skipped=furniture_spans(text))


def _unpack(name: str, data: bytes, limits: Limits) -> bytes:
    unpacked = bytearray()
    try:
        with gzip.open(BytesIO(data)) as file:
            while piece := file.read(MEGABYTE):
                unpacked += piece
                limits.check_unpacked(name, len(unpacked))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: damaged, or not a gzip file") from error
    return bytes(unpacked)
