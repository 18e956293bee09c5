"""The diversity penalty of manifold ranking (Wan, Yang and Xiao 2007)."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.selection.pool import Pool
from gistgraph.selection.stepwise import Stepwise


@dataclass(frozen=True, kw_only=True)
class Diversity(Stepwise):
    """Each chosen sentence i lowers the score of every other, j, by penalty · score(i) · cos(j, i) / Σ cos(j, ·)."""

    penalty: float = 4.0
    """The paper's ω, which is 8 there."""
    shortlist: int = 300
    """The sum runs over these sentences alone, or the penalty would fade away as a cluster grows."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.penalty >= 0, "select.penalty must be at least 0")

    def merits(self, pool: Pool, chosen: list[int]) -> np.ndarray:
        vectors = pool.vectors
        one_of_each = np.unique(pool.sentences, return_index=True)[1]
        degrees = vectors @ vectors[one_of_each].sum(axis=0) - 1
        overlap = vectors @ (vectors[chosen].T @ pool.scores[chosen])
        return pool.scores - self.penalty * overlap / np.maximum(degrees, 1e-9)


CHOICE = Diversity
