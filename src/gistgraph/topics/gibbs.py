"""What W-LDA and S-LDA share: priors, the schedule of sweeps, and estimates from samples (Li and Li 2014, 2.2)."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.text.analysis import ClusterText
from gistgraph.topics.bags import ASPECT, BACKGROUND, Bags, bags_of, log_likelihood, one_role, over_terms
from gistgraph.topics.chain import Chain, Priors, require_prior
from gistgraph.topics.result import TopicModel, Topics


@dataclass(frozen=True, kw_only=True)
class GibbsModel(TopicModel):
    alpha: float = 1.0
    """The prior of a document's topics."""
    gamma: float = 0.5
    """The prior of a document's three roles; the paper's text calls it β."""
    word_prior: float = 0.01
    """λ, the prior of every distribution over words."""
    burn_in: int = 500
    samples: int = 10
    lag: int = 10
    """Sweeps before each sample."""
    chains: int = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("alpha", "gamma", "word_prior"):
            require_prior(name, getattr(self, name))
        require(self.burn_in >= 0, "topics.burn_in must be at least 0")
        for name in ("samples", "lag", "chains"):
            require(getattr(self, name) >= 1, f"topics.{name} must be at least 1")

    @abstractmethod
    def start(self, bags: Bags, random: np.random.Generator) -> Chain:
        """A chain in a uniformly random state."""

    @abstractmethod
    def _kernel(self) -> Callable[[Bags, Chain, Priors, int], None]: ...

    def advance(self, bags: Bags, chain: Chain, sweeps: int) -> None:
        """Resample every role and topic of `chain`, in place, `sweeps` times."""
        if len(bags.word):
            self._kernel()(bags, chain, Priors(float(self.alpha), float(self.gamma), float(self.word_prior)), sweeps)

    def fit(self, text: ClusterText, seed: int) -> Topics:
        bags = bags_of(text)
        randoms = np.random.default_rng(seed % 2**32).spawn(self.chains)
        phi, affinity, votes = map(np.stack, zip(*(self._estimate(bags, random) for random in randoms), strict=True))
        roles = one_role(BACKGROUND, len(text.terms))
        roles[bags.terms] = votes.sum(axis=0) / votes.sum(axis=(0, 2))[:, None]
        return Topics(over_terms(bags, phi, len(text.terms)), affinity, roles)

    def _sample(self, bags: Bags, random: np.random.Generator) -> Iterator[Chain]:
        chain = self.start(bags, random)
        self.advance(bags, chain, self.burn_in)
        for _ in range(self.samples):
            self.advance(bags, chain, self.lag)
            yield chain

    def _estimate(self, bags: Bags, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """One chain's mean phi [K, W], mean affinity [S, K] and counts of roles [W, 3]."""
        words, sentences = len(bags.terms), len(bags.sentence_start) - 1
        phis, votes = np.zeros((self.k, words)), np.zeros((words, 3))
        logs, edges = np.zeros((sentences, self.k)), np.zeros((sentences, 1))
        for chain in self._sample(bags, random):
            phi = chain.word_topic.T.astype(float) + self.word_prior
            phi /= phi.sum(axis=1, keepdims=True)
            # The mean is of logs: a mean of products would be ruled by the sample with the fewest aspect words.
            log = log_likelihood(bags, phi, chain.role == ASPECT)
            edge = np.isfinite(log[:, :1])
            logs += np.where(edge, log, 0)
            edges += edge
            phis += phi
            votes += np.bincount(bags.word * 3 + chain.role, minlength=3 * words).reshape(words, 3)
        return phis / self.samples, np.where(edges > 0, logs / np.maximum(edges, 1), -np.inf), votes
