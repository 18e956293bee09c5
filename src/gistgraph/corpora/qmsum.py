"""QMSum (Zhong et al. 2021, MIT licence): questions about meeting transcripts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.corpus import SPLITS
from gistgraph.corpora.download import OpenCorpus
from gistgraph.corpora.folders import close_punctuation, matching, read_text
from gistgraph.corpora.rows import Row, read_rows
from gistgraph.errors import InputError

_SHA256 = {
    "train": "55964a968e4b4c1c9da2434678f213f3b70c0c3d3cf609f5cd4ecd44cc8d2427",
    "val": "fc7444e241bdbe6997c01720d07f1a58b7357284acb73f909766e5a4700db49f",
    "test": "6bcd428211260ad2efae3af76cbaf6a7f5ae4bb5e1e59c45a4b8e89539cb9208",
}
_NOISE = re.compile(r"\{\w+\}|\[(?:Inaudible|Laughter|Interruption)\.\]|(?<!\S)@(?!\S)")
_SPELLED = re.compile(r"\b(?:[A-Z]_)+")


@dataclass(frozen=True, kw_only=True)
class Qmsum(OpenCorpus):
    words: int = 70
    folder: str = "qmsum"
    url: str = (
        "https://raw.githubusercontent.com/Yale-LILY/QMSum/83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e/data/ALL/jsonl"
    )

    def _read(self, split: str) -> list[Cluster]:
        local = self._local()
        meetings = _stored(local, split) if local else _numbered(self._fetch(f"{split}.jsonl", _SHA256[split]))
        return [cluster for name, meeting in meetings for cluster in _clusters(name, meeting)]


def _stored(folder: Path, split: str) -> list[tuple[str, Row]]:
    if (folder / split).is_dir():
        return [(path.stem, Row.parse(read_text(path), str(path))) for path in matching(folder / split, "*.json")]
    if (packed := folder / f"{split}.jsonl").is_file():
        return _numbered(packed)
    if not any((folder / name).is_dir() or (folder / f"{name}.jsonl").is_file() for name in SPLITS):
        raise InputError(f"{folder}: holds neither {split}/*.json nor {split}.jsonl")
    return []


def _numbered(path: Path) -> list[tuple[str, Row]]:
    """The packed files do not name their meetings."""
    return [(f"{path.stem}{number:03}", row) for number, row in enumerate(read_rows(path), 1)]


def _clusters(name: str, meeting: Row) -> Iterator[Cluster]:
    turns = ((turn.required("speaker", str), _spoken(turn)) for turn in meeting.children("meeting_transcripts"))
    transcript = Document(name, "\n\n".join(f"{speaker}: {words}" for speaker, words in turns if words))
    questions = meeting.children("general_query_list") + meeting.children("specific_query_list")
    for number, question in enumerate(questions, 1):
        query, answer = question.required("query", str), question.required("answer", str)
        yield Cluster(f"{name}/{number}", (transcript,), query.strip(), (answer.strip(),))


def _spoken(turn: Row) -> str:
    words = _NOISE.sub(" ", turn.required("content", str))
    # The transcripts write L_C_D_ where questions and answers write LCD.
    words = _SPELLED.sub(lambda letters: letters[0].replace("_", ""), words)
    return close_punctuation(words).lstrip(".,;:?! ")


CHOICE = Qmsum
