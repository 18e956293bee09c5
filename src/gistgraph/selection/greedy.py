"""Greedy selection (Yasunaga et al. 2017, section 3.7)."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.candidates import LONGEST, SHORTEST, ranked_versions
from gistgraph.selection.selector import Candidate, Request, Selector
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, kw_only=True)
class Greedy(Selector):
    """Take the best sentences of reasonable length, unless too like the summary so far."""

    threshold: float = 0.5
    shortest: int = SHORTEST
    longest: int = LONGEST

    def __post_init__(self) -> None:
        require(0 < self.threshold <= 1, "select.threshold must be above 0 and at most 1")

    def is_redundant(self, text: ClusterText, chosen: list[Candidate], candidate: Candidate) -> bool:
        return self._similarity(text, " ".join(other.text for other in chosen), candidate.text) > self.threshold

    @staticmethod
    def _similarity(text: ClusterText, one: str, other: str) -> float:
        return float(np.dot(text.vector(one), text.vector(other)))

    def select(self, text: ClusterText, ranking: Ranking, request: Request) -> list[Candidate]:
        chosen: list[Candidate] = []
        odd_length: list[Candidate] = []
        redundant: list[Candidate] = []
        for *_, candidate in ranked_versions(text, ranking.scores, request):
            if not self.shortest <= candidate.words <= self.longest:
                odd_length.append(candidate)
            elif request.admits(chosen, candidate):
                (redundant if self.is_redundant(text, chosen, candidate) else chosen).append(candidate)
            if request.is_met(chosen):
                return chosen
        # The rules give way only where they would leave the summary mostly empty, or short of its sentences.
        if request.words is None or sum(candidate.words for candidate in chosen) < request.words / 2:
            for candidate in odd_length:
                if request.admits(chosen, candidate):
                    (redundant if self.is_redundant(text, chosen, candidate) else chosen).append(candidate)
        return chosen + redundant[: (request.sentences or len(chosen)) - len(chosen)]


CHOICE = Greedy
