"""The input of a batch: files, folders of files and pipes, read as one sequence of lines."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

from gistgraph.corpora.rows import numbered_lines
from gistgraph.errors import InputError

PROGRESS_SUFFIX = ".progress"
_SHARD_SUFFIXES = (".jsonl", ".ndjson")
_JSON_OPENINGS = ("[", "{", "[{")
_PAUSE_SECONDS = 0.1


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    text: str

    @property
    def where(self) -> str:
        return f"{self.path}, line {self.number}"

    @property
    def data(self) -> bytes:
        return self.text.encode("utf-8", "surrogateescape") + b"\n"


@dataclass(frozen=True)
class Shards:
    paths: tuple[Path, ...]

    @classmethod
    def find(cls, paths: Sequence[Path]) -> "Shards":
        """A folder stands for the JSONL files directly inside it, in the order of their names."""
        return cls(tuple(file for path in paths for file in _files(path.expanduser())))

    def holds(self, path: Path) -> bool:
        return path.is_file() and any(shard.samefile(path) for shard in self.paths)

    def lines(self) -> Iterator[Line]:
        return (line for path in self.paths for line in _lines(path))

    def survey(self) -> tuple[int, str] | tuple[None, None]:
        """The number of lines and their digest, unless a pipe is among the shards, which can be read only once."""
        # On macOS, /dev/stdin does not start again when reopened, even if it stands for a file.
        if not all(path.is_file() and path.parent != Path("/dev") for path in self.paths):
            return None, None
        count, digest = 0, hashlib.sha256()
        for line in self.lines():
            count += 1
            digest.update(line.data)
        return count, digest.hexdigest()


def with_pauses(lines: Iterator[Line]) -> Iterator[Line | None]:
    """`lines`, and None whenever the next is slow to come, so that a silent pipe holds back no finished row."""
    queue: Queue[Line | Exception] = Queue(1)

    def read() -> None:
        try:
            while True:
                queue.put(next(lines))
        except Exception as end:
            queue.put(end)

    Thread(target=read, daemon=True).start()
    while True:
        try:
            item = queue.get(timeout=_PAUSE_SECONDS)
        except Empty:
            item = None
        if isinstance(item, StopIteration):
            return
        if isinstance(item, Exception):
            raise item
        yield item


def _lines(path: Path) -> Iterator[Line]:
    lines = (Line(path, number, text) for number, text in numbered_lines(path))
    first = list(islice(lines, 1))
    if first and first[0].text in _JSON_OPENINGS:
        first += islice(lines, 1)
        # Otherwise each of its many lines would become a failed row.
        if not (first[-1].text.startswith("{") and first[-1].text.endswith("}")):
            advice = "convert it with jq -c '.[]' if it is a list, or else jq -c ."
            raise InputError(f"{path}: JSON spread over lines, where each line must hold one whole cluster; {advice}")
    return chain(first, lines)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    if files := sorted(filter(_is_shard, path.iterdir())):
        return files
    raise InputError(f"{path}: the folder holds no .jsonl file of clusters")


def _is_shard(path: Path) -> bool:
    is_output = path.with_name(path.name + PROGRESS_SUFFIX).exists()
    return path.suffix.lower() in _SHARD_SUFFIXES and not (path.name.startswith(".") or path.is_dir() or is_output)
