"""A shortlist of candidates as arrays, for the selectors that judge each one against the summary so far."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from scipy import sparse

from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.candidates import LONGEST, SHORTEST, ranked_versions
from gistgraph.selection.readability import fragments
from gistgraph.selection.selector import Candidate, Request
from gistgraph.text.analysis import ClusterText
from gistgraph.text.tfidf import count_matrix, unit_rows


@dataclass(frozen=True, eq=False)
class Pool:
    """M candidates. The best sentence comes first, and of each sentence the shortest version, so these win ties."""

    text: ClusterText
    ranking: Ranking
    candidates: list[Candidate]

    @classmethod
    def of(
        cls, text: ClusterText, ranking: Ranking, request: Request, shortlist: int, priority: np.ndarray | None = None
    ) -> "Pool":
        """The best sentences by `priority`, or else by score: `shortlist` for 100 words, and more for more."""
        wanted = shortlist + max(request.expected_words - 100, 0) // 5 + (request.sentences or 0)
        found = islice(ranked_versions(text, ranking.scores if priority is None else priority, request), wanted)
        return cls(text, ranking, [candidate for versions in found for candidate in reversed(versions)])

    def __len__(self) -> int:
        return len(self.candidates)

    @cached_property
    def sentences(self) -> np.ndarray:
        return np.array([candidate.sentence for candidate in self.candidates])

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([candidate.words for candidate in self.candidates])

    @cached_property
    def scores(self) -> np.ndarray:
        """[M] from 0 to 1."""
        return self.ranking.scores[self.sentences] / (self.ranking.scores.max() or 1.0)

    @cached_property
    def is_odd(self) -> np.ndarray:
        """[M] fragments, and candidates of unreasonable length."""
        return (self.lengths < SHORTEST) | (self.lengths > LONGEST) | fragments(self.text)[self.sentences]

    @cached_property
    def concept_counts(self) -> sparse.csr_array:
        """[M, C]"""
        concepts = self.text.concepts
        return _tally([concepts.find(self.text.encode(c.text)) for c in self.candidates], len(concepts))

    @cached_property
    def counts(self) -> sparse.csr_array:
        """[M, V] occurrences of content terms."""
        encoded = (self.text.encode(candidate.text) for candidate in self.candidates)
        return _tally([terms[(terms >= 0) & ~self.text.is_stop[terms]] for terms in encoded], len(self.text.terms))

    @cached_property
    def vectors(self) -> sparse.csr_array:
        """[M, V] unit tf-idf."""
        return unit_rows(self.counts, self.text.idf)

    @cached_property
    def term_weights(self) -> np.ndarray:
        """[V] the ranker's distribution, or else each term's share of the sentences weighted by their scores."""
        weights = self.ranking.term_weights
        if weights is None:
            weights = self.text.counts.T @ self.ranking.scores**self.ranking.power
        return weights / (weights.sum() or 1.0)

    def cosines(self, candidate: int) -> np.ndarray:
        """[M]"""
        return self.vectors @ self.vectors[[candidate]].toarray()[0]


def _tally(rows: list[np.ndarray], width: int) -> sparse.csr_array:
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    return count_matrix(owners, np.concatenate(rows), (len(rows), width))
