"""SQuALITY 1.3 (Wang et al. 2022, CC BY 4.0): questions about short stories."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.download import OpenCorpus
from gistgraph.corpora.folders import matching, tidy_paragraphs
from gistgraph.corpora.rows import Row, read_rows

_FILES = {"train": "train.jsonl", "val": "dev.jsonl", "test": "test.jsonl"}
_SHA256 = {
    "train": "7d36b79a8fa42ee4b7203a83ab4816ff2b413d927938e3445d973d6918251832",
    "val": "e9cbb1daff74b70a6cd15641ba2f602a925761759200a17c9225aca90018a42b",
    "test": None,
}
# Title, author and blurb end with Project Gutenberg's note.
_FRONT_MATTER = re.compile(r"\A.{0,1000}?\[Transcriber['’]s Note[^\]]{0,500}\]", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Squality(OpenCorpus):
    words: int = 250
    folder: str = "squality/v1-3"
    url: str = (
        "https://raw.githubusercontent.com/nyu-mll/SQuALITY/dc08d4f574639d773bc64ef3ab3527043108fb4e/data/v1-3/txt"
    )

    def _read(self, split: str) -> list[Cluster]:
        return [cluster for path in self._files(split) for story in read_rows(path) for cluster in _clusters(story)]

    def _files(self, split: str) -> list[Path]:
        if local := self._local():
            return [path for path in matching(local, "*.jsonl") if path.name == _FILES[split]]
        return [self._fetch(_FILES[split], _SHA256[split])]


def _clusters(story: Row) -> Iterator[Cluster]:
    name = str(Row(story.required("metadata", dict), story.where).required("passage_id", str, int))
    text = Document(name, tidy_paragraphs(_FRONT_MATTER.sub("", story.required("document", str))))
    for number, question in enumerate(story.children("questions"), 1):
        answers = tuple(response.required("response_text", str).strip() for response in question.children("responses"))
        yield Cluster(f"{name}/{number}", (text,), question.required("question_text", str).strip(), answers)


CHOICE = Squality
