"""Selection by word probability that adjusts for context (Nenkova, Vanderwende and McKeown 2006)."""

from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.selection.pool import Pool
from gistgraph.selection.stepwise import Stepwise


@dataclass(frozen=True, kw_only=True)
class SumBasic(Stepwise):
    """Add the sentence with the most probability per word, then lower the probability of each term in it."""

    keep: float = 0.5
    """The share of its probability that a term keeps each time it is used. The paper keeps almost none."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 <= self.keep <= 1, "select.keep must be from 0 to 1")

    def merits(self, pool: Pool, chosen: list[int]) -> np.ndarray:
        held = pool.counts > 0
        return held @ (pool.term_weights * self.keep ** held[chosen].sum(axis=0)) / pool.lengths


CHOICE = SumBasic
