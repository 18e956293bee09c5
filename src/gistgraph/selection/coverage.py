"""Coverage selection: the set of sentences whose concepts weigh most (after Gillick and Favre 2009)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gistgraph.errors import require
from gistgraph.rankers.ranker import Ranking
from gistgraph.selection.beam import CoverageProblem, search
from gistgraph.selection.candidates import LONGEST, SHORTEST, ranked_versions
from gistgraph.selection.concept_weights import weights_from_scores
from gistgraph.selection.readability import clauses, is_a_list, points_back, stands_alone, unexplained_names
from gistgraph.selection.selector import Candidate, Request, Selector
from gistgraph.text.analysis import ClusterText

_NEGLIGIBLE = 0.2
"""Spare words are left unused rather than spent on a sentence with less than this share of the best one's density."""
_SHORTEST_ANSWER = 5
_FILLER = 11
"""A sentence of fewer words tends to be chosen only because it fits."""
_FILLER_COST, _UNEXPLAINED_NAME_COST = 1, 2
"""In words of a good sentence."""


@dataclass(frozen=True, kw_only=True)
class Coverage(Selector):
    overfill: bool = False
    beam: int = 20
    shortlist: int = 60
    """Sentences searched for a summary of 100 words; a longer one gets more."""
    duplicate: float = 0.55
    """Two sentences are near-duplicates when one holds this share of the other's tf-idf weight."""

    def __post_init__(self) -> None:
        require(not self.overfill, "select.overfill does not apply to coverage, which plans within the limit")
        require(self.beam >= 1 and self.shortlist >= 1, "select.beam and select.shortlist must be at least 1")
        require(self.duplicate > 0, "select.duplicate must be above 0")

    def select(self, text: ClusterText, ranking: Ranking, request: Request) -> list[Candidate]:
        weights = ranking.concept_weights
        if weights is None:
            weights = weights_from_scores(text, (ranking.scores / (ranking.scores.max() or 1)) ** ranking.power)
        word_worth = np.zeros(len(text)) if ranking.word_worth is None else ranking.word_worth
        worth = (text.concepts.counts > 0) @ weights[:, 0] + word_worth * text.lengths
        density = worth / np.maximum(text.lengths, SHORTEST) ** 0.8 * (ranking.scores > 0)
        # A long summary has many rounds and little to gain from foresight.
        width = max(1, min(self.beam, self.beam * 300**2 // request.expected_words**2))
        costs = _UNEXPLAINED_NAME_COST * unexplained_names(text)
        chosen: list[Candidate] = []
        for pool, duplicate in self._pools(text, density, word_worth > 0.6 * word_worth.max(), request):
            problem = _problem(text, pool, weights, word_worth, costs, duplicate)
            chosen = [pool[i] for i in search(problem, request.words, request.sentences, width)]
            if request.is_met(chosen) or (request.words and sum(c.words for c in chosen) >= request.words / 2):
                break
        return chosen if request.sentences else _with_antecedents(text, chosen) or chosen

    def _pools(
        self, text: ClusterText, density: np.ndarray, answers: np.ndarray, request: Request
    ) -> Iterator[tuple[list[Candidate], float]]:
        """Candidates under ever looser rules, for texts in which the stricter ones leave too little."""
        wanted = self.shortlist + max(request.expected_words - 100, 0) // 6
        good: list[list[Candidate]] = []
        every: list[list[Candidate]] = []
        clause, in_list = clauses(text), is_a_list(text)
        for versions in ranked_versions(text, density, request):
            every.append(versions)
            if request.words and density[versions[0].sentence] < _NEGLIGIBLE * density[every[0][0].sentence]:
                every.pop()
                break
            # The only answer to a narrow question may be a short one.
            least = _SHORTEST_ANSWER if answers[versions[0].sentence] else SHORTEST
            readable = [c for c in versions if least <= c.words <= LONGEST and stands_alone(c.text, in_list)]
            if readable and not clause[readable[0].sentence]:
                good.append(readable)
            if len(good) == wanted:
                break
        rest = [c for versions in every[: 3 * wanted] for c in versions]
        any_length = [c for c in rest if stands_alone(c.text, in_list)]
        for pool in ([c for versions in good for c in versions], any_length, rest):
            if pool:
                yield pool, self.duplicate
        if request.sentences:
            yield rest, np.inf


def _with_antecedents(text: ClusterText, chosen: list[Candidate]) -> list[Candidate]:
    """The loosest pool holds sentences that point back. They stay only behind the sentence that they point to."""
    kept: set[int] = set()
    for candidate in sorted(chosen, key=lambda candidate: candidate.sentence):
        if not points_back(candidate.text) or text.position[candidate.sentence] == 0 or candidate.sentence - 1 in kept:
            kept.add(candidate.sentence)
    return [candidate for candidate in chosen if candidate.sentence in kept]


def _problem(
    text: ClusterText,
    pool: list[Candidate],
    weights: np.ndarray,
    word_worth: np.ndarray,
    costs: np.ndarray,
    duplicate: float,
) -> CoverageProblem:
    found = [text.concepts.find(text.encode(candidate.text)) for candidate in pool]
    concepts, columns = np.unique(np.concatenate(found), return_inverse=True)
    counts = np.zeros((len(pool), len(concepts)), dtype=np.int16)
    np.add.at(counts, (np.repeat(np.arange(len(pool)), [len(f) for f in found]), columns), 1)

    terms = concepts[concepts < text.concepts.terms]
    held = (counts[:, : len(terms)] > 0).astype(np.float32)
    shared = (held * (text.idf * ~text.is_stop)[terms].astype(np.float32)) @ held.T
    smaller = np.minimum.outer(shared.diagonal(), shared.diagonal())
    sources = np.array([candidate.sentence for candidate in pool])
    conflicts = (shared / np.maximum(smaller, 1e-6) >= duplicate) | (sources[:, None] == sources)

    lengths = np.array([candidate.words for candidate in pool])
    good_word = np.median(((counts > 0) @ weights[concepts, 0] / lengths)[:20])
    bonus = word_worth[sources] * lengths - good_word * (costs[sources] + _FILLER_COST * (lengths < _FILLER))
    return CoverageProblem(counts, weights[concepts], lengths, conflicts, bonus)


CHOICE = Coverage
