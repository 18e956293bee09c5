"""Corpora that anyone may fetch: read from a root if one is given, else downloaded once into the user's cache."""

import hashlib
import logging
import os
import shutil
import warnings
from dataclasses import dataclass
from pathlib import Path

from gistgraph.atomic import replacing
from gistgraph.corpora.corpus import Corpus
from gistgraph.corpora.folders import corpus_root
from gistgraph.errors import GistgraphWarning, InputError

_TIMEOUT_SECONDS = 30
_ADVICE = "or fetch it yourself and name its root with data.root or --root"


@dataclass(frozen=True, kw_only=True)
class OpenCorpus(Corpus):
    root: str | None = None
    folder: str
    """The corpus's own folder, in the root or the cache."""
    url: str
    """Where its files are; a mirror must serve the same bytes."""

    def _local(self) -> Path | None:
        return None if self.root is None else corpus_root(corpus_root(self.root) / self.folder)

    def _fetch(self, name: str, sha256: str | None) -> Path:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return download(f"{self.url.rstrip('/')}/{name}", sha256, cache / "gistgraph" / self.folder / name)


def download(url: str, sha256: str | None, path: Path) -> Path:
    """Make `path` hold the file at `url`, unless it does already. A failed download leaves nothing behind."""
    if path.is_file() and (sha256 is None or _checksum(path) == sha256):
        return path
    logging.getLogger(__name__).info("downloading %s to %s", url, path)
    with replacing(path) as scratch:
        _copy(url, scratch)
        if sha256 is None:
            warnings.warn(f"{url}: no checksum is on record, so only the length was checked", GistgraphWarning, 2)
        elif _checksum(scratch) != sha256:
            raise InputError(f"{url}: the download has the wrong checksum; try again, {_ADVICE}")
    return path


def _copy(url: str, path: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response, path.open("wb") as file:
            shutil.copyfileobj(response, file)
            if file.tell() < int(response.headers.get("Content-Length", 0)):
                raise HTTPException("the connection closed early")
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"{url}: the download failed ({error}); try again, {_ADVICE}") from error


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
