"""Finding, reading and tidying the files of a corpus."""

import re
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


def tidy_paragraphs(text: str) -> str:
    """`text` with each paragraph on one line, and a blank line between them."""
    return "\n\n".join(" ".join(piece.split()) for piece in re.split(r"\n\s*\n", text) if piece.strip())


def close_punctuation(text: str) -> str:
    """Undo a tokenizer's spaces, as in "well , it 's done ." """
    return re.sub(r" (?=(?:[.,;:?!]+|'(?:s|m|d|re|ve|ll)|n't)(?!\w))", "", " ".join(text.split()))
