"""Multi-News (Fabbri et al. 2019, non-commercial research only): news articles and an editor's digest of them."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.download import OpenCorpus
from gistgraph.corpora.folders import matching, read_text, tidy_paragraphs
from gistgraph.corpora.rows import check_decoded, numbered_lines
from gistgraph.errors import InputError

_SHA256 = {
    "train.src.cleaned": "627781c8ce55d528fcdacd495db45583a915e2d24b7983b0a5a6693ede933bb1",
    "train.tgt": "e9e82b8f413b0f1ed4eb7c883f93bb744f829c218c1608b6ba7615d687d07121",
    "val.src.cleaned": "f0a43902da366eea2b882e39ddd4c0975ad44aba6b61095a2ea90362e9e2bb65",
    "val.tgt": "bb08a078e0cb2b8ca9cc0fe3bfbe9d4098dee706bd00eb97449155e41b880157",
    "test.src.cleaned": "138d3ac2dc899cbcd2e3745aaa94d1c1db55fb7058d9df4ba3ef2dac05a3a186",
    "test.tgt": "fa97cf91a62ae82a0af6da88f2ddf8e06eb4e3b90f7971d8e0c516436518fae3",
}
_COLUMNS = ("row_id", "split", "document", "summary")

_Story = tuple[str, str, str]
"""Id, articles and summary."""


@dataclass(frozen=True, kw_only=True)
class MultiNews(OpenCorpus):
    words: int = 250
    folder: str = "multinews"
    url: str = "https://huggingface.co/datasets/alexfabbri/multi_news/resolve/main/data"

    def _read(self, split: str) -> list[Cluster]:
        clusters = (_cluster(*story) for story in self._stories(split))
        return [cluster for cluster in clusters if cluster.documents]  # A few stories have lost all their articles.

    def _stories(self, split: str) -> Iterator[_Story]:
        names = (f"{split}.src.cleaned", f"{split}.tgt")
        if not (local := self._local()):
            return _paired_lines(*(self._fetch(name, _SHA256[name]) for name in names))
        if any((local / name).is_file() for name in _SHA256):
            return _paired_lines(*(local / name for name in names)) if (local / names[0]).is_file() else iter(())
        return chain.from_iterable(_table_rows(path, split) for path in matching(local, "*.tsv"))


def _paired_lines(sources: Path, targets: Path) -> Iterator[_Story]:
    summaries = {number: check_decoded(line, f"{targets}, line {number}") for number, line in numbered_lines(targets)}
    for number, line in numbered_lines(sources):
        if number not in summaries:
            raise InputError(f"{targets}, line {number}: no summary for that line of {sources.name}")
        yield str(number - 1), check_decoded(line, f"{sources}, line {number}"), summaries[number]


def _table_rows(path: Path, split: str) -> Iterator[_Story]:
    text = read_text(path)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # Long stories pass the default.
    rows = csv.DictReader(io.StringIO(text), delimiter="\t")
    for row in rows:
        if missing := [column for column in _COLUMNS if row.get(column) is None]:
            raise InputError(f'{path}, line {rows.line_num}: no "{missing[0]}" among the tab-separated columns')
        if row["split"].strip().replace("validation", "val") == split:
            yield row["row_id"], row["document"], row["summary"]


def _cluster(name: str, articles: str, summary: str) -> Cluster:
    texts = filter(None, map(tidy_paragraphs, articles.replace("NEWLINE_CHAR", "\n").split("|||||")))
    documents = tuple(Document(str(number), text) for number, text in enumerate(texts, 1))
    return Cluster(name, documents, references=(summary.strip().removeprefix("–").strip(),))


CHOICE = MultiNews
