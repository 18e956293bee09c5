"""Files and folders to documents. A file that cannot be used costs a warning, and not the run."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from gistgraph.cluster import Document
from gistgraph.errors import GistgraphWarning, InputError, LimitError, SettingsError
from gistgraph.readers.formats import format_of, read_document
from gistgraph.readers.limits import MEGABYTE, Limits

# The second is the lock that Word keeps beside an open document.
_HIDDEN = (".", "~$")


def read_documents(
    sources: Iterable[str | os.PathLike[str] | BinaryIO],
    encoding: str | None = None,
    limits: Limits = Limits(),  # noqa: B008
    leave_out: Path | None = None,
) -> list[Document]:
    """The usable files among `sources` and in their subfolders, each once, named by its path. A stream is "stdin".

    `leave_out` is passed over in folders: the summary that an earlier run wrote there.
    """
    _check_encoding(encoding)
    roots = [Path(source) if isinstance(source, str | os.PathLike) else source for source in sources]
    if missing := [root for root in roots if isinstance(root, Path) and not root.exists()]:
        raise InputError(f"{missing[0]}: no such file or folder")
    seen = {os.path.realpath(leave_out)} if leave_out else set()
    documents, sentences = [], 0
    for source in (found for root in roots for found in (_walk(root, seen) if isinstance(root, Path) else [root])):
        name = str(source) if isinstance(source, Path) else "stdin"
        with _skipping(name):
            documents.append(read_document(name, _read_bytes(name, source, limits), encoding, limits))
            sentences = limits.check_sentences(documents[-1].text, sentences)
    return documents


def _check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, UnicodeError) as error:
        raise SettingsError(f"unknown encoding {encoding!r}") from error


def _read_bytes(name: str, source: Path | BinaryIO, limits: Limits) -> bytes:
    """Reads no further than the limit, and hardly at all if the file is of no use or known to be over it."""
    untyped = format_of(name) == "untyped"
    with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
        data = bytearray(stream.read(4096))
        if untyped and b"\0\0\0\0" in data and not data.startswith((b"%PDF", b"\x1f\x8b")):
            raise InputError(f"{name}: binary")
        limits.check_file(name, source.stat().st_size if isinstance(source, Path) else 0)
        while piece := stream.read(MEGABYTE):
            data += piece
            limits.check_file(name, len(data))
    return bytes(data)


def _walk(root: Path, seen: set[str]) -> Iterator[Path]:
    """Depth first and in name order. Remembering real paths ends link loops."""
    pending = [root]
    while pending:
        path = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        children: list[Path] | None = []
        with _skipping(path):
            children = _children(path, named=path is root)
        if children is None:
            yield path
        else:
            pending += reversed(children)


def _children(path: Path, named: bool) -> list[Path] | None:
    """None for a file. A pipe counts as one only if the user `named` it, since reading it may wait forever."""
    if path.is_dir():
        return sorted(child for child in path.iterdir() if not child.name.startswith(_HIDDEN))
    if not (named or path.is_file()):
        raise InputError(f"{path}: {'not a regular file' if path.exists() else 'a broken link'}")
    return None


@contextmanager
def _skipping(path: Path | str) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except InputError as error:
        warnings.warn(f"skipped {error}", GistgraphWarning, 3)
    except OSError as error:
        warnings.warn(f"skipped {path}: {error.strerror or error}", GistgraphWarning, 3)
