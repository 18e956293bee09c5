"""The two-layer graph of sentences and topics (Li and Li 2014, section 3). Sentence node 0 is the query."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.text.analysis import ClusterText
from gistgraph.text.tfidf import unit_rows
from gistgraph.topics.result import Topics


@dataclass(frozen=True, eq=False)
class TwoLayerGraph:
    """U is kept as factor @ factor.T - diag(loops), so that it never takes N x N memory."""

    factor: sparse.csr_array
    """[N + 1, any]"""
    loops: np.ndarray
    """[N + 1]"""
    between: np.ndarray
    """[N + 1, K] sentence-topic edges; as printed, (Ŵ + W̄ᵀ) / 2."""
    topic_edges: np.ndarray
    """[K, K] P."""

    def iteration_matrix(self, a: float) -> tuple[sparse.csr_array, sparse.csr_array]:
        """F and R such that Eq. 11 is x = (F Fᵀ + R) x, where x holds the sentences' scores and then the topics'."""
        between = sparse.csr_array((1 - a) * self.between)
        blocks = [[sparse.diags_array(-a * self.loops), between], [between.T, sparse.csr_array(a * self.topic_edges)]]
        below = sparse.csr_array((len(self.topic_edges), self.factor.shape[1]))
        return sparse.vstack([np.sqrt(a) * self.factor, below], format="csr"), sparse.block_array(blocks, format="csr")


def _inverse_root(degrees: np.ndarray) -> np.ndarray:
    return np.where(degrees > 1e-9, np.maximum(degrees, 1e-9) ** -0.5, 0)


def _normalized(matrix: np.ndarray) -> np.ndarray:
    return _inverse_root(matrix.sum(axis=1))[:, None] * matrix * _inverse_root(matrix.sum(axis=0))


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows * _inverse_root((rows**2).sum(axis=1))[:, None]


def _sentence_layer(vectors: sparse.csr_array, self_loops: bool) -> tuple[sparse.csr_array, np.ndarray]:
    """Eq. 8 for the cosines of unit `vectors`."""
    own = np.zeros(vectors.shape[0]) if self_loops else vectors.power(2).sum(axis=1)
    scale = _inverse_root(vectors @ vectors.sum(axis=0) - own)
    return sparse.csr_array(sparse.diags_array(scale) @ vectors), own * scale**2


def _with_query(text: ClusterText, term_weights: np.ndarray | None = None) -> sparse.csr_array:
    """[N + 1, V] Without a query the centroid takes its place, which makes the ranking generic."""
    query = text.vector(text.query) if text.query else text.tfidf.mean(axis=0)
    return unit_rows(sparse.vstack([sparse.csr_array(query[None]), text.tfidf], format="csr"), term_weights)


def _shares(logs: np.ndarray, axis: int) -> np.ndarray:
    """exp(logs) scaled to sum to 1 along `axis`, or to 0 where all are -inf."""
    values = np.exp(logs - np.nan_to_num(logs.max(axis=axis, keepdims=True), neginf=0))
    return values / np.maximum(values.sum(axis=axis, keepdims=True), 1e-300)


def as_printed(text: ClusterText, topics: Topics, chain: int, generative: bool) -> TwoLayerGraph:
    """Eq. 7 to 9. Plain clusterings take their sentence edges from tf-idf cosine, as in section 4.2."""
    logs, phi = topics.affinity[chain].astype(float), _unit(topics.phi[chain].astype(float))
    to_topics, to_sentences = _shares(logs, axis=1), _shares(logs, axis=0)
    if not text.query:
        to_topics[0] = to_topics[1:].mean(axis=0)
    vectors = sparse.csr_array(_unit(to_topics)) if generative else _with_query(text)
    return TwoLayerGraph(*_sentence_layer(vectors, True), (to_topics + to_sentences) / 2, _normalized(phi @ phi.T))


def repaired(text: ClusterText, topics: Topics, chain: int, term_weights: np.ndarray | None = None) -> TwoLayerGraph:
    """Every edge a cosine and every block normalised symmetrically, so the spectral radius is at most 1."""
    vectors, phi = _with_query(text, term_weights), _unit(topics.phi[chain].astype(float))
    return TwoLayerGraph(*_sentence_layer(vectors, False), _normalized(vectors @ phi.T), _normalized(phi @ phi.T))
