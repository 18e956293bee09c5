"""RegSum's features of a word."""

import numpy as np

from gistgraph.rankers.baselines.walks import pagerank
from gistgraph.rankers.baselines.words import centroid_cosine, likelihood_ratio, scaled
from gistgraph.text.analysis import ClusterText
from gistgraph.text.tags import WordClass

_TOP = (5, 10, 20, 40, 80, 160)
_CLASSES = (WordClass.NOUN, WordClass.PROPER, WordClass.VERB, WordClass.ADJECTIVE, WordClass.ADVERB, WordClass.NUMBER)
_CALENDAR = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "today", "yesterday"}


def keyword_features(text: ClusterText) -> np.ndarray:
    """[V, F]"""
    return np.column_stack([*_frequency(text), *_location(text), *_word_type(text)])


def _frequency(text: ClusterText) -> list[np.ndarray]:
    """Four measures of importance, each also as being among the top 5, 10, 20 and so on."""
    counts, held = text.counts.sum(axis=0), 1.0 * (text.counts > 0)
    walk = pagerank(lambda scores: held.T @ (held @ scores), len(counts), 0.85)
    measures = (counts, likelihood_ratio(text), walk, (text.document_counts > 0).sum(axis=0))
    columns = [measures[-1] / len(text.documents), counts == 1]
    for values in measures:
        above = len(values) - np.searchsorted(np.sort(values), values, side="right")
        columns += [scaled(np.log1p(values)), *(above < top for top in _TOP)]
    return columns


def _location(text: ClusterText) -> list[np.ndarray]:
    earliness = 1 / (1 + text.position)
    depth = text.position / np.bincount(text.document_of)[text.document_of]
    centrality = scaled(centroid_cosine(text))
    held = 1.0 * (text.counts > 0)
    in_openings = [held.T @ (text.position < first) / (first * len(text.documents)) for first in (1, 3)]
    return [
        *in_openings,
        *map(np.sqrt, in_openings),
        *(_mean(text, values[text.token_sentence]) for values in (earliness, depth, centrality)),
        *(_highest(text, values[text.token_sentence]) for values in (earliness, 1 - depth, centrality)),
    ]


def _word_type(text: ClusterText) -> list[np.ndarray]:
    capitalized = np.array([form[0].isupper() for form in text.forms])[text.token_form]
    rarity = -np.log10(text.background) / 6
    return [
        *(_mean(text, text.token_class == word_class) for word_class in _CLASSES),
        _mean(text, capitalized),
        rarity,
        rarity**2,
        np.array([word.lower() in _CALENDAR for word in text.spellings]),
        np.isin(np.arange(len(text.terms)), text.query_terms),
    ]


def _mean(text: ClusterText, token_values: np.ndarray) -> np.ndarray:
    return np.bincount(text.token_term, token_values) / np.bincount(text.token_term)


def _highest(text: ClusterText, token_values: np.ndarray) -> np.ndarray:
    highest = np.zeros(len(text.terms))
    np.maximum.at(highest, text.token_term, token_values)
    return highest
