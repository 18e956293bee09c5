"""Surface features of sentences."""

import numpy as np

from gistgraph.text.analysis import ClusterText
from gistgraph.text.tags import WordClass


def _per_sentence(text: ClusterText, token_values: np.ndarray) -> np.ndarray:
    return np.bincount(text.token_sentence, token_values, len(text))


def _shape(text: ClusterText) -> list[np.ndarray]:
    tokens = np.diff(text.token_start)
    proper = _per_sentence(text, text.token_class == WordClass.PROPER)
    return [1 / (1 + text.position), text.position < 3, proper, tokens > 20, tokens]


def personalization_features(text: ClusterText) -> np.ndarray:
    """[N, 8] Table 1 of Yasunaga et al. 2017. Co-referent mentions are other uses of a word, per sentence."""
    mentions = (text.counts.sum(axis=0) - 1).clip(0)[text.token_term] / len(text)
    classes = (WordClass.VERB, WordClass.NOUN, WordClass.PROPER)
    return np.column_stack([*_shape(text), *(_per_sentence(text, mentions * (text.token_class == c)) for c in classes)])


def salience_features(text: ClusterText) -> np.ndarray:
    """[N, 8] position, length and centrality, the graded ones standardised within the cluster."""
    spread = (text.document_counts > 0).sum(axis=0) / len(text.documents)
    held = text.counts > 0
    centrality = text.tfidf @ text.tfidf.mean(axis=0)
    features = np.column_stack([*_shape(text), held @ spread, held @ spread**2, centrality])
    graded = [0, 2, 4, 5, 6, 7]
    features[:, graded] -= features[:, graded].mean(axis=0)
    features[:, graded] /= features[:, graded].std(axis=0) + 1e-6
    return features
