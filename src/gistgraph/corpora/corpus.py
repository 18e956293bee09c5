"""What every corpus offers: clusters by split, and the length of their summaries."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gistgraph.cluster import Cluster
from gistgraph.errors import require

SPLITS = ("train", "val", "test")


@dataclass(frozen=True, kw_only=True)
class Corpus(ABC):
    words: int = 100
    """The length of a summary."""

    def __post_init__(self) -> None:
        require(self.words > 0, f"data.words must be at least 1, not {self.words}")

    def read(self, split: str) -> list[Cluster]:
        """The clusters of `split`, always in the same order; none if the corpus has no such split."""
        require(split in SPLITS, f'unknown split "{split}": choose from {", ".join(SPLITS)}')
        return self._read(split)

    @abstractmethod
    def _read(self, split: str) -> list[Cluster]: ...
