"""Finding and reading the files of a corpus."""

from glob import glob
from pathlib import Path

from gistgraph.errors import InputError
from gistgraph.readers.decoding import decode


def corpus_root(root: str | Path) -> Path:
    folder = Path(root).expanduser()
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder (data.root or --root names the folder that holds the corpora)")
    return folder


def matching(folder: Path, pattern: str) -> list[Path]:
    """What `pattern` matches, sorted and without hidden files. Nothing at all is an error."""
    # Path.glob would refuse an absolute pattern, and match the ._ files that macOS leaves.
    found = sorted(folder / name for name in glob(pattern, root_dir=folder))  # noqa: PTH207
    if not found:
        raise InputError(
            f"{folder / pattern}: no such files (data.root or --root names the folder that holds the corpora)"
        )
    return found


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path)).replace("\r\n", "\n").replace("\r", "\n")
