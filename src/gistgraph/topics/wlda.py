"""W-LDA (Li and Li 2014, Figure 3): each aspect word has a topic of its own."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gistgraph.topics.bags import Bags
from gistgraph.topics.chain import Chain, Priors, random_chain
from gistgraph.topics.gibbs import GibbsModel


@dataclass(frozen=True, kw_only=True)
class WordLda(GibbsModel):
    def start(self, bags: Bags, random: np.random.Generator) -> Chain:
        return random_chain(bags, self.k, random, by_sentence=False)

    def _kernel(self) -> Callable[[Bags, Chain, Priors, int], None]:
        from gistgraph.topics.kernels import sweep_words

        return sweep_words


CHOICE = WordLda
