"""The report's picture of the sentence graph."""

from dataclasses import dataclass

import numpy as np

from gistgraph.graphs.cosine import CosineGraph
from gistgraph.text.analysis import ClusterText

WIDTH, HEIGHT = 520, 300
_MARGIN = 16
_LINKS_PER_SENTENCE = 4
_STEPS = 200


@dataclass(frozen=True)
class Drawing:
    places: dict[int, tuple[float, float]]
    """By sentence."""
    links: list[tuple[int, int, float]]
    """Two sentences and their weight, up to 1."""


def draw_graph(text: ClusterText, sentences: list[int]) -> Drawing:
    """The cosine graph of a few `sentences`, with each one's strongest links."""
    weights = CosineGraph(threshold=0.1).build(text.excerpt(sentences), {}).toarray()
    strongest = np.zeros(weights.shape, dtype=bool)
    np.put_along_axis(strongest, np.argsort(-weights, kind="stable")[:, :_LINKS_PER_SENTENCE], True, axis=1)
    weights *= strongest | strongest.T
    places = _fit_to_frame(_spring_layout(weights)).round(1).tolist()
    links = [(sentences[a], sentences[b], round(float(weights[a, b]), 2)) for a, b in np.argwhere(np.triu(weights))]
    return Drawing({sentence: (x, y) for sentence, (x, y) in zip(sentences, places, strict=True)}, links)


def _spring_layout(weights: np.ndarray) -> np.ndarray:
    """[N, 2] after Fruchterman and Reingold 1991, with a pull to the centre that keeps lone sentences near."""
    places = np.random.default_rng(0).normal(size=(len(weights), 2)) * np.sqrt(len(weights)) / 2
    for reach in np.linspace(1.5, 0.01, _STEPS):
        apart = places[:, None] - places
        distance = np.maximum(np.linalg.norm(apart, axis=2), 0.01)
        force = np.einsum("ij,ijk->ik", distance**-2 - 0.6 * weights * distance, apart) - places * (0.45, 0.9)
        length = np.maximum(np.linalg.norm(force, axis=1, keepdims=True), 1e-9)
        places += force / length * np.minimum(0.1 * length, reach)
    return places


def _fit_to_frame(places: np.ndarray) -> np.ndarray:
    frame = np.array([WIDTH, HEIGHT])
    middle, extent = (places.max(axis=0) + places.min(axis=0)) / 2, np.maximum(np.ptp(places, axis=0), 6)
    return frame / 2 + (places - middle) / extent * (frame - 2 * _MARGIN)
