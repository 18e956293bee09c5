"""Beam search for budgeted maximum coverage."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True, eq=False)
class CoverageProblem:
    """M candidates over C concepts."""

    counts: np.ndarray
    """[M, C] occurrences."""
    weights: np.ndarray
    """[C, L] the worth of a concept's first to L-th occurrence in the summary."""
    lengths: np.ndarray
    """[M]"""
    conflicts: np.ndarray
    """[M, M] true for pairs that may not both be chosen, and on the diagonal."""
    bonus: np.ndarray
    """[M] what a candidate adds or costs, whatever else is chosen."""


def search(problem: CoverageProblem, words: int | None, sentences: int | None, width: int) -> list[int]:
    """The best set found within `words`, or of as many as `sentences` candidates. Each round adds one candidate."""
    size, levels = problem.weights.shape
    counts = np.minimum(problem.counts, levels).astype(np.int8)
    at_least = sparse.csr_array(np.hstack([counts > level for level in range(levels)]), dtype=np.float32)
    worth = np.pad(problem.weights, ((0, 0), (0, levels))).astype(np.float32).ravel()
    slots = np.arange(size)[:, None] * 2 * levels
    sets: list[tuple[int, ...]] = [()]
    covered, closed = np.zeros((1, size), dtype=np.int8), np.zeros((1, len(counts)), dtype=bool)
    values, used = np.zeros(1), np.zeros(1, dtype=np.int64)
    best, best_value = sets[0], -np.inf
    while len(sets[0]) != sentences:
        next_slots = slots + covered.T
        gains = (at_least @ np.vstack([worth[next_slots + level] for level in range(levels)])).T
        new_values, new_used = values[:, None] + gains + problem.bonus, used[:, None] + problem.lengths
        parents, added = np.nonzero(~closed & (new_used <= (words or np.inf)))
        if not len(parents):
            break
        values, used = new_values[parents, added], new_used[parents, added]
        # Dividing by length stops long sentences from winning merely by holding more words.
        promise = values / used ** (0.7 if words else 0.5)
        top = np.argmax(values if words else promise)
        if not words or values[top] > best_value:
            best, best_value = (*sets[parents[top]], int(added[top])), values[top]
        if words:
            promise[used + problem.lengths.min() > words] = -np.inf
        kept = _distinct(sets, parents, added, np.argsort(-promise, kind="stable"), width)
        parents, added, values, used = parents[kept], added[kept], values[kept], used[kept]
        sets = [(*sets[parent], candidate) for parent, candidate in zip(parents.tolist(), added.tolist(), strict=True)]
        covered = np.minimum(covered[parents] + counts[added], levels)
        closed = closed[parents] | problem.conflicts[added]
    return list(best)


def _distinct(
    sets: list[tuple[int, ...]], parents: np.ndarray, added: np.ndarray, order: np.ndarray, width: int
) -> list[int]:
    """The first `width` extensions in `order` that give different sets."""
    found: dict[frozenset[int], int] = {}
    for extension in order:
        found.setdefault(frozenset((*sets[parents[extension]], int(added[extension]))), extension)
        if len(found) == width:
            break
    return list(found.values())
