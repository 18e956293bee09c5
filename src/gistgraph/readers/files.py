"""Files and folders to documents. A file that cannot be used costs a warning, and not the run."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from gistgraph.cluster import Document
from gistgraph.errors import GistgraphWarning, InputError, LimitError
from gistgraph.readers.formats import format_of, read_document
from gistgraph.readers.limits import MEGABYTE, Limits

# The second is the lock that Word keeps beside an open document.
_HIDDEN = (".", "~$")


def read_documents(
    paths: Iterable[str | os.PathLike[str]],
    encoding: str | None = None,
    limits: Limits = Limits(),  # noqa: B008
    leave_out: Path | None = None,
) -> list[Document]:
    """The usable files among `paths` and in their subfolders, each once, named by its path.

    `leave_out` is passed over in folders: the summary that an earlier run wrote there.
    """
    roots = [Path(path) for path in paths]
    if missing := [path for path in roots if not path.exists()]:
        raise InputError(f"{missing[0]}: no such file or folder")
    seen = {os.path.realpath(leave_out)} if leave_out else set()
    documents = []
    for path in (found for root in roots for found in _walk(root, seen)):
        with _skipping(path):
            format_of(str(path))
            with path.open("rb") as file:
                documents.append(read_stream(str(path), file, encoding, limits, path.stat().st_size))
    return documents


def read_stream(name: str, stream: BinaryIO, encoding: str | None, limits: Limits, size: int = 0) -> Document:
    """Reads no further than the limit, and hardly at all if the `size` is known to be over it."""
    data = bytearray(stream.read(4096))
    if format_of(name) == "untyped" and b"\0\0\0\0" in data and not data.startswith((b"%PDF", b"\x1f\x8b")):
        raise InputError(f"{name}: binary")
    limits.check_file(name, size)
    while piece := stream.read(MEGABYTE):
        data += piece
        limits.check_file(name, len(data))
    return read_document(name, bytes(data), encoding, limits)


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
def _skipping(path: Path) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except InputError as error:
        warnings.warn(f"skipped {error}", GistgraphWarning, 3)
    except OSError as error:
        warnings.warn(f"skipped {path}: {error.strerror or error}", GistgraphWarning, 3)
