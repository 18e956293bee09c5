"""Opinosis (Ganesan et al. 2010, Apache-2.0): sentences from reviews, by product and aspect."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from gistgraph.cluster import Cluster, Document
from gistgraph.corpora.corpus import SPLITS
from gistgraph.corpora.download import OpenCorpus
from gistgraph.corpora.folders import close_punctuation, matching, read_text
from gistgraph.errors import require

_ARCHIVE = "OpinosisDataset1.0_0.zip"
_SHA256 = "ed0be6c80fe32e9071ddd7fbb7a272fea7efa39b6b3fa77aa1460c7b81026547"


@dataclass(frozen=True, kw_only=True)
class Opinosis(OpenCorpus):
    words: int = 25
    folder: str = "opinosis"
    url: str = (
        "https://raw.githubusercontent.com/kavgan/opinosis-summarization/91971fda89cf7542c7ee03e07746014c83ec0640"
    )
    split: str = "val"
    """The corpus is undivided; this is the split that it serves as."""

    def _read(self, split: str) -> list[Cluster]:
        require(self.split in SPLITS, f'data.split must be one of {", ".join(SPLITS)}, not "{self.split}"')
        if split != self.split:
            return []
        if local := self._local():
            return _clusters(local)
        with ZipFile(self._fetch(_ARCHIVE, _SHA256)) as archive, TemporaryDirectory() as unpacked:
            archive.extractall(unpacked)
            return _clusters(Path(unpacked))


def _clusters(folder: Path) -> list[Cluster]:
    return [_cluster(path, folder / "summaries-gold") for path in matching(folder, "topics/*.txt.data")]


def _cluster(topic: Path, gold: Path) -> Cluster:
    name = topic.name.removesuffix(".txt.data")
    lines = (close_punctuation(line).lstrip(",;: ") for line in read_text(topic).split("\n"))
    reviews = tuple(Document(str(number), line) for number, line in enumerate(lines, 1) if line)
    return Cluster(name, reviews, references=tuple(read_text(path).strip() for path in matching(gold / name, "*.gold")))


CHOICE = Opinosis
