"""Arrays on disk, named by everything that went into them."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from gistgraph import atomic

Arrays = Mapping[str, np.ndarray]
_SOURCES = ("text", "evaluation", "topics", "graphs", "training")
_LIBRARIES = ("nupunkt", "textblob", "pystemmer", "wordfreq", "gensim", "scikit-learn")


def digest(*parts: object) -> str:
    """Of plain values, arrays included."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=lambda array: array.tolist()).encode()).hexdigest()


def _digest_files(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()


@cache
def _code_version() -> str:
    package = Path(__file__).parents[1]
    sources = _digest_files(path for folder in _SOURCES for path in (package / folder).rglob("*.py"))
    return digest(sources, [version(library) for library in _LIBRARIES])


class ArrayCache:
    """Parallel jobs may compute one entry twice, but never see half of one."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def get(self, kind: str, key: object, compute: Callable[[], Arrays]) -> Arrays:
        if self.folder is None:
            return compute()
        path = self.folder / kind / f"{digest(_code_version(), key)}.safetensors"
        with suppress(FileNotFoundError, SafetensorError):
            return safetensors.numpy.load(path.read_bytes())
        arrays = {name: np.ascontiguousarray(array) for name, array in compute().items()}
        atomic.write_bytes(path, safetensors.numpy.save(arrays))
        return arrays
