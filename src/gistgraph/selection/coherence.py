"""G-Flow's joint choice of salient and coherent sentences (Christensen et al. 2013), by beam search."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.errors import require
from gistgraph.graphs.adg import discourse_edges
from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.pool import Pool
from gistgraph.selection.readability import stands_alone
from gistgraph.selection.selector import Candidate, Request, Selector
from gistgraph.selection.stepwise import Draft
from gistgraph.text.analysis import ClusterText

_USUAL_WORDS = 20


@dataclass(frozen=True, kw_only=True)
class Coherence(Selector):
    """The sequence with the most salience + coherence · Σ edge(previous, next) − cost · sentences."""

    coherence: float = 0.02
    """The paper's α, for scores from 0 to 1."""
    dangling: float = 2.0
    """Its λ: the negative edge into a sentence that leans on one which does not precede it."""
    cost: float = 0.1
    """Its β."""
    threshold: float = 0.5
    """Two sentences whose cosine is above this may not both be chosen."""
    beam: int = 10
    shortlist: int = 100

    def __post_init__(self) -> None:
        for name in ("coherence", "dangling", "cost"):
            require(getattr(self, name) >= 0, f"select.{name} must be at least 0")
        require(0 < self.threshold <= 1, "select.threshold must be above 0 and at most 1")
        require(self.beam >= 1 and self.shortlist >= 1, "select.beam and select.shortlist must be at least 1")

    def select(self, text: ClusterText, ranking: Ranking, request: Request) -> list[Candidate]:
        # Salience adds up, so under a word limit it is worth most where it is densest.
        density = ranking.scores / np.maximum(text.lengths, _USUAL_WORDS) if request.words else None
        pool = Pool.of(text, ranking, request, self.shortlist, density)
        edges = discourse_edges(text)[pool.sentences][:, pool.sentences]
        leans = np.array([not stands_alone(candidate.text) for candidate in pool.candidates])
        # A long summary has many rounds and little to gain from foresight.
        width = max(1, min(self.beam, self.beam * 300**2 // request.expected_words**2))
        beam, finished = [(0.0, Draft.empty(pool, request))], []
        while beam:
            steps = []
            for value, draft in beam:
                options = draft.options(self.threshold)
                if not len(options):
                    finished.append((value, draft))
                values = value + self._gains(draft, edges, leans)[options]
                steps += [(values[i], draft, int(options[i])) for i in np.argsort(-values, kind="stable")[:width]]
            beam = _best_distinct(steps, width)
        return max(finished, key=lambda entry: entry[0])[1].candidates

    def _gains(self, draft: Draft, edges: sparse.csr_array, leans: np.ndarray) -> np.ndarray:
        """[M] what each candidate would add to the objective."""
        pool, limit = draft.pool, draft.request.words
        follows = edges[draft.chosen[-1:]].sum(axis=0)
        continues = np.isin(pool.sentences - 1, pool.sentences[draft.chosen[-1:]])
        gains = pool.scores + self.coherence * (follows - self.dangling * (leans & ~continues)) - self.cost
        # A sentence that passes the limit earns only for its part within it.
        return gains * np.minimum((limit - draft.words) / pool.lengths, 1) if limit else gains


def _best_distinct(steps: list[tuple[float, Draft, int]], width: int) -> list[tuple[float, Draft]]:
    """Of sequences with the same sentences and the same last one, only the best can win."""
    kept: dict[tuple[frozenset[int], int], tuple[float, Draft]] = {}
    for value, draft, candidate in sorted(steps, key=lambda step: -step[0]):
        if len(kept) < width and (key := (frozenset(draft.chosen), candidate)) not in kept:
            kept[key] = value, draft.plus(candidate)
    return list(kept.values())


CHOICE = Coherence
