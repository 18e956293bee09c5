"""How far a mean over clusters can be trusted."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from gistgraph.errors import InputError

_BLOCK_CELLS = 1 << 20


def bootstrap_interval(values: ArrayLike, resamples: int = 1000, seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of the mean."""
    scores, random = _scores(values), np.random.default_rng(seed)
    means = [random.choice(scores, shape).mean(axis=1) for shape in _blocks(resamples, len(scores))]
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5])
    return float(low), float(high)


def paired_p_value(a: ArrayLike, b: ArrayLike, resamples: int = 100_000, seed: int = 0) -> float:
    """Two-sided permutation test of equal means: how often swapping within pairs leaves so large a difference."""
    first, second = _scores(a), _scores(b)
    if len(first) != len(second):
        raise InputError(f"a paired test needs the same clusters on both sides, not {len(first)} and {len(second)}")
    differences, random = first - second, np.random.default_rng(seed)
    # Without the margin, rounding would decide which ties count.
    observed = abs(differences.sum()) - 1e-9 * np.abs(differences).sum()
    sums = (random.choice([-1.0, 1.0], shape) @ differences for shape in _blocks(resamples, len(differences)))
    as_large = sum(int(np.count_nonzero(np.abs(block) >= observed)) for block in sums)
    return (as_large + 1) / (resamples + 1)


def _scores(values: ArrayLike) -> np.ndarray:
    scores = np.asarray(values, dtype=float)
    if scores.ndim != 1 or not scores.size or not np.isfinite(scores).all():
        raise InputError("expected one finite score for each of one or more clusters")
    return scores


def _blocks(rows: int, columns: int) -> Iterator[tuple[int, int]]:
    """Shapes that add up to [rows, columns], so that memory does not grow with their product."""
    step = max(_BLOCK_CELLS // columns, 1)
    return ((min(step, rows - start), columns) for start in range(0, rows, step))
