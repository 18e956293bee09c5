"""Selection one candidate at a time, by a merit that depends on those already chosen."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from gistgraph.errors import require
from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.pool import Pool
from gistgraph.selection.selector import Candidate, Request, Selector
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, eq=False)
class Draft:
    """A summary under way."""

    pool: Pool
    request: Request
    chosen: list[int]
    likeness: np.ndarray
    """[M] each candidate's highest cosine with a chosen one; infinite for the versions of a chosen sentence."""

    @classmethod
    def empty(cls, pool: Pool, request: Request) -> "Draft":
        return cls(pool, request, [], np.zeros(len(pool)))

    @property
    def candidates(self) -> list[Candidate]:
        return [self.pool.candidates[i] for i in self.chosen]

    @property
    def words(self) -> int:
        return int(self.pool.lengths[self.chosen].sum())

    def plus(self, candidate: int) -> "Draft":
        likeness = np.maximum(self.likeness, self.pool.cosines(candidate))
        likeness[self.pool.sentences == self.pool.sentences[candidate]] = np.inf
        return replace(self, chosen=[*self.chosen, candidate], likeness=likeness)

    def options(self, threshold: float) -> np.ndarray:
        """The candidates that may come next.

        As in greedy selection, the rules give way only where they would leave the summary mostly empty, or short of
        its sentences.
        """
        pool, limit = self.pool, self.request.words
        fitting = np.isfinite(self.likeness) & (not self.request.is_met(self.candidates))
        if limit and not self.request.overfill:
            fitting &= pool.lengths <= limit - self.words
        fresh = fitting & (self.likeness <= threshold + 1e-9)
        tiers = [fresh & ~pool.is_odd]
        if limit is None:
            tiers += [fresh, fitting]
        elif self.words < limit / 2 or pool.is_odd[self.chosen].any():
            tiers.append(fresh)
        return np.flatnonzero(next((tier for tier in tiers if tier.any()), tiers[0]))


@dataclass(frozen=True, kw_only=True)
class Stepwise(Selector):
    threshold: float = 0.7
    """Skip a sentence whose cosine with a chosen one is above this."""
    shortlist: int = 1000
    """Sentences considered for a summary of 100 words; a longer one gets more."""

    def __post_init__(self) -> None:
        require(0 < self.threshold <= 1, "select.threshold must be above 0 and at most 1")
        require(self.shortlist >= 1, "select.shortlist must be at least 1")

    @abstractmethod
    def merits(self, pool: Pool, chosen: list[int]) -> np.ndarray:
        """[M] how good each candidate would be as the next."""

    def select(self, text: ClusterText, ranking: Ranking, request: Request) -> list[Candidate]:
        draft = Draft.empty(Pool.of(text, ranking, request, self.shortlist), request)
        while len(options := draft.options(self.threshold)):
            draft = draft.plus(int(options[np.argmax(self.merits(draft.pool, draft.chosen)[options])]))
        return draft.candidates
