"""The bundled demonstration: model-written articles about invented events."""

from dataclasses import dataclass
from pathlib import Path

from gistgraph.cluster import Cluster
from gistgraph.corpora.corpus import Corpus
from gistgraph.corpora.jsonl import read_clusters


@dataclass(frozen=True, kw_only=True)
class Sample(Corpus):
    words: int = 60

    def _read(self, split: str) -> list[Cluster]:
        return list(read_clusters(Path(__file__).with_name("sample_data") / f"{split}.jsonl"))


CHOICE = Sample
