"""The file of rows, and beside it the progress file that says what made them.

The progress file has a heading, then a seal for each row: a digest of the row and one of its line of input.
A seal is on disk before its row is written, so after any crash each whole row has one.
"""

import errno
import hashlib
import json
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from gistgraph.batch.shards import PROGRESS_SUFFIX, Line
from gistgraph.errors import GistgraphWarning, InputError

FORMAT = 1
_HEADING_START = b'{"gistgraph_batch": '
_ROW_START = b'{"id":'

Rows = Sequence[tuple[Line, dict[str, Any]]]


@dataclass(frozen=True)
class Stream:
    """A pipe or a device, which can be written to but not resumed."""

    file: BinaryIO

    def resume(self, lines: Iterator[Line]) -> Iterator[dict[str, Any]]:
        return iter(())

    def append(self, rows: Rows) -> None:
        self.file.writelines(_encode(row) for _, row in rows)
        self.file.flush()


@dataclass(frozen=True)
class Ledger:
    path: Path
    rows: BinaryIO
    progress: BinaryIO
    heading: dict[str, Any]

    def resume(self, lines: Iterator[Line]) -> Iterator[dict[str, Any]]:
        """The rows already written, for each of which a line is taken. Nothing changes until all have been checked."""
        self.rows.seek(0)
        self.progress.seek(0)
        stored = self.progress.readline()
        if not self.rows.read(1) and _HEADING_START.startswith(stored[: len(_HEADING_START)]):
            self.start_again()
            return
        self._check_heading(stored)
        self.rows.seek(0)
        while (row := self.rows.readline()).endswith(b"\n"):
            self._check_row(row, next(lines, None))
            yield json.loads(row)
        self._drop_torn(row)
        self.progress.truncate(self.progress.tell())

    def start_again(self) -> None:
        self.rows.truncate(0)
        os.fsync(self.rows.fileno())
        self.progress.truncate(0)
        self.progress.write(_encode({"gistgraph_batch": FORMAT, **self.heading}))
        self.progress.flush()

    def append(self, rows: Rows) -> None:
        encoded = [(line, _encode(row)) for line, row in rows]
        self.progress.writelines(b"%s %s\n" % (_digest(row), _digest(line.data)) for line, row in encoded)
        self.progress.flush()
        os.fsync(self.progress.fileno())
        self.rows.writelines(row for _, row in encoded)
        self.rows.flush()

    def _check_heading(self, line: bytes) -> None:
        try:
            stored = json.loads(line)
            if stored["gistgraph_batch"] != FORMAT:
                differences = [f"progress format {stored['gistgraph_batch']}, which this version cannot read"]
            else:
                differences = list(_differences(stored, self.heading))
        except (ValueError, KeyError, TypeError):
            self._refuse(f"cannot be resumed, because {self.progress.name} is not a sound progress file")
        if differences:
            self._refuse(f"was made with {' and '.join(differences)}")

    def _check_row(self, row: bytes, line: Line | None) -> None:
        seal = self.progress.readline()
        if not seal.startswith(_digest(row)) or not seal.endswith(b"\n"):
            self._refuse("has been changed since it was written")
        if line is None or not seal.endswith(_digest(line.data) + b"\n"):
            self._refuse(f"was made with other input ({f'{line.where} differs' if line else 'this is shorter'})")

    def _drop_torn(self, tail: bytes) -> None:
        # A power cut can leave zeros where the last bytes should be.
        if not _ROW_START.startswith(tail.rstrip(b"\0")[: len(_ROW_START)]):
            self._refuse("has been changed since it was written")
        if tail:
            self.rows.truncate(self.rows.tell() - len(tail))
            warnings.warn(f"{self.path}: the last line was unfinished and has been dropped", GistgraphWarning, 2)

    def _refuse(self, reason: str) -> NoReturn:
        raise _refusal(self.path, reason)


@contextmanager
def open_output(path: Path | None, heading: dict[str, Any], overwrite: bool) -> Iterator[Ledger | Stream]:
    """`heading` has the "version", "model", "options" and "input" that stored rows must share. None is stdout."""
    with ExitStack() as files:
        if path is None or (path.exists() and not path.is_file()):
            yield Stream(files.enter_context(path.open("wb")) if path else sys.stdout.buffer)
            return
        progress = Path(os.path.realpath(path) + PROGRESS_SUFFIX)
        progress.parent.mkdir(parents=True, exist_ok=True)
        rows = files.enter_context(path.open("a+b"))
        _lock(rows, path)
        if rows.tell() and not progress.exists() and not overwrite:
            raise _refusal(path, f"exists, and there is no {progress.name} to say what made it")
        ledger = Ledger(path, rows, files.enter_context(progress.open("a+b")), heading)
        if overwrite:
            ledger.start_again()
        yield ledger
        os.fsync(rows.fileno())


def _lock(file: BinaryIO, path: Path) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        # Unlike flock's, this lock is not inherited by workers, so it ends with this process.
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EAGAIN):
            raise InputError(f"{path}: another batch is writing to it") from error
        warnings.warn(f"{path} cannot be locked ({error.strerror}); start no second batch on it", GistgraphWarning, 2)


def _differences(stored: dict[str, Any], wanted: dict[str, Any]) -> Iterator[str]:
    if stored["version"] != wanted["version"]:
        yield f"gistgraph {stored['version']}"
        return
    if stored["model"] != wanted["model"]:
        yield "another model"
    for name, value in wanted["options"].items():
        if (old := stored["options"][name]) != value:
            option = f"--{name.replace('_', '-')}"
            yield f"no {option}" if old is None else f"{option} {old!r}"
    # A pipe has no digest, so only the seals can vouch for it.
    if stored["input"] and wanted["input"] and stored["input"] != wanted["input"]:
        yield "other input"


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(f"{path} {reason}; it is left as it is: choose another --out, or replace it with --overwrite")


def _encode(row: dict[str, Any]) -> bytes:
    return json.dumps(row).encode() + b"\n"


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:16].encode()
