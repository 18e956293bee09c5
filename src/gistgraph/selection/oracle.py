"""The oracle's selection: the heaviest set of concepts, however badly it reads."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import SettingsError, require
from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.beam import CoverageProblem, search
from gistgraph.selection.pool import Pool
from gistgraph.selection.selector import Candidate, Request, Selector
from gistgraph.text.analysis import ClusterText


@dataclass(frozen=True, kw_only=True)
class OracleSelection(Selector):
    """Coverage selection without its rules on length, readability and near-duplicates, which would lower the bound."""

    overfill: bool = False
    beam: int = 200
    shortlist: int = 200

    def __post_init__(self) -> None:
        require(not self.overfill, "select.overfill does not apply to oracle, which plans within the limit")
        require(self.beam >= 1 and self.shortlist >= 1, "select.beam and select.shortlist must be at least 1")

    def select(self, text: ClusterText, ranking: Ranking, request: Request) -> list[Candidate]:
        weights = ranking.concept_weights
        if weights is None:
            raise SettingsError("select=oracle needs a model that weighs concepts, such as model=oracle")
        pool = Pool.of(text, ranking, request, self.shortlist)
        wanted = np.flatnonzero(weights[:, 0] * pool.concept_counts.sum(axis=0))
        counts = pool.concept_counts[:, wanted].toarray()
        conflicts = pool.sentences[:, None] == pool.sentences
        problem = CoverageProblem(counts, weights[wanted], pool.lengths, conflicts, np.zeros(len(counts)))
        return [pool.candidates[i] for i in search(problem, request.words, request.sentences, self.beam)]


CHOICE = OracleSelection
