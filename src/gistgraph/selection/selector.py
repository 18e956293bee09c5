"""What every selector takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from gistgraph.errors import require
from gistgraph.rankers.ranker import Ranking
from gistgraph.text.analysis import ClusterText

TRIM_MODES = ("none", "safe", "full")


@dataclass(frozen=True)
class Candidate:
    """A sentence, whole or trimmed."""

    sentence: int
    text: str
    words: int


@dataclass(frozen=True)
class Request:
    """How long a summary may be, in words or in sentences, and how far its sentences may be trimmed."""

    words: int | None = None
    sentences: int | None = None
    trim: str = "none"
    overfill: bool = False
    """Let the last sentence pass the word limit, as the literature does before ROUGE cuts it."""

    def __post_init__(self) -> None:
        require((self.words is None) != (self.sentences is None), "give a limit in words or in sentences, not both")
        for name, limit in (("words", self.words), ("sentences", self.sentences)):
            whole = hasattr(limit, "__index__") and not isinstance(limit, bool)
            require(limit is None or (whole and limit >= 1), f"{name} must be a whole number, at least 1")
        require(self.trim in TRIM_MODES, f"unknown trim {self.trim!r}; choose from {', '.join(TRIM_MODES)}")

    @property
    def expected_words(self) -> int:
        return self.words or 25 * (self.sentences or 0)

    def is_met(self, chosen: Sequence[Candidate]) -> bool:
        if self.words is None:
            return len(chosen) == self.sentences
        return sum(candidate.words for candidate in chosen) >= self.words

    def admits(self, chosen: Sequence[Candidate], candidate: Candidate) -> bool:
        if self.is_met(chosen):
            return False
        return self.words is None or self.overfill or sum(c.words for c in chosen) + candidate.words <= self.words


@dataclass(frozen=True, kw_only=True)
class Selector(ABC):
    """Its fields are the `select.*` keys of the config."""

    overfill: bool = True
    """Experiments copy this into their requests. The reader's commands and the API never do."""

    @abstractmethod
    def select(self, text: ClusterText, ranking: Ranking, request: Request) -> list[Candidate]:
        """The summary's sentences in the order they were chosen."""
