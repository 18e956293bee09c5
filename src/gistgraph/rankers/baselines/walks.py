"""Random walks over similarities that are never written out as an N x N matrix."""

from collections.abc import Callable

import numpy as np

Product = Callable[[np.ndarray], np.ndarray]
"""Multiplies a vector by a symmetric matrix with no negative entry."""

MOST_DAMPING = 0.99
_TOLERANCE = 1e-8


def propagate(step: Product, source: np.ndarray, damping: float) -> np.ndarray:
    """The x with x = (1 − damping) · source + damping · step(x), for a `step` of spectral radius at most 1."""
    scores = source
    # The error shrinks by `damping` a round, so this many rounds always suffice.
    for _ in range(1 + int(np.log(_TOLERANCE) / np.log(max(damping, _TOLERANCE)))):
        scores, previous = (1 - damping) * source + damping * step(scores), scores
        if np.abs(scores - previous).sum() <= _TOLERANCE * scores.sum():
            break
    return scores.clip(0)


def pagerank(similarity: Product, size: int, damping: float) -> np.ndarray:
    """With a mean of 1, less what nodes without edges let drain away."""
    degrees = np.maximum(similarity(np.ones(size)), 1e-12)
    return propagate(lambda scores: similarity(scores / degrees), np.ones(size), damping)
