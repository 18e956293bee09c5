"""Greedy KL selection (Haghighi and Vanderwende 2009)."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.selection.pool import Pool
from gistgraph.selection.stepwise import Stepwise


@dataclass(frozen=True, kw_only=True)
class KlSelection(Stepwise):
    """Add the sentence that leaves KL(target ‖ summary) least."""

    smoothing: float = 0.1
    """Added to the summary's count of every content term."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.smoothing > 0, "select.smoothing must be above 0")

    def merits(self, pool: Pool, chosen: list[int]) -> np.ndarray:
        """Σ target · log summary, but for a constant. Only a candidate's own terms and the total change."""
        added, target = pool.counts.tocoo(), pool.term_weights
        held = pool.counts[chosen].sum(axis=0) + self.smoothing
        gains = np.bincount(added.row, target[added.col] * np.log1p(added.data / held[added.col]), len(pool))
        return gains - np.log1p(added.sum(axis=1) / held.sum())


CHOICE = KlSelection
