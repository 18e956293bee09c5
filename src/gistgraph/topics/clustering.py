"""Hard clusterings of sentences as topics: the baselines of Table 1 in Li and Li 2014."""

from abc import abstractmethod
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from gistgraph.text.analysis import ClusterText
from gistgraph.topics.bags import ASPECT, one_role
from gistgraph.topics.result import TopicModel, Topics


@dataclass(frozen=True, kw_only=True)
class Clustering(TopicModel):
    generative = False

    @abstractmethod
    def _labels(self, vectors: sparse.csr_array, seed: int) -> np.ndarray:
        """The cluster of each row. There are more than `k` rows, all distinct and of unit length."""

    def fit(self, text: ClusterText, seed: int) -> Topics:
        vectors = text.tfidf[np.flatnonzero(np.diff(text.tfidf.indptr))].sorted_indices()
        sums = self._sums(vectors, seed) if vectors.nnz else np.zeros((1, len(text.terms)))
        centroids = _unit(sums, 2).T
        cosine = np.vstack([text.vector(text.query or "") @ centroids, text.tfidf @ centroids])
        affinity = np.log(cosine, out=np.full_like(cosine, -np.inf), where=cosine > 0)
        return Topics(_unit(sums, 1)[None], affinity[None], one_role(ASPECT, len(text.terms)))

    def _sums(self, vectors: sparse.csr_array, seed: int) -> np.ndarray:
        """[K, V] the summed vectors of each cluster."""
        # Sentences with the same terms are clustered as one, as no method could split a cluster of copies.
        first = _first_with_same_terms(vectors)
        distinct, labels = np.unique(first, return_inverse=True)
        if len(distinct) > self.k:
            found = self._labels(_narrow(vectors[distinct]), seed % 2**32)
            labels = np.unique(found, return_inverse=True)[1][labels]
        members = sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
        return (members @ vectors).toarray().astype(float)


def _first_with_same_terms(vectors: sparse.csr_array) -> list[int]:
    seen: dict[bytes, int] = {}
    return [seen.setdefault(vectors.indices[a:b].tobytes(), row) for row, (a, b) in enumerate(pairwise(vectors.indptr))]


def _narrow(vectors: sparse.csr_array) -> sparse.csr_array:
    """scikit-learn's k-means takes 32-bit indices only."""
    parts = (vectors.data.astype(float), vectors.indices.astype(np.int32), vectors.indptr.astype(np.int32))
    return sparse.csr_array(parts, shape=vectors.shape)


def _unit(rows: np.ndarray, order: int) -> np.ndarray:
    norms = np.linalg.norm(rows, order, axis=1, keepdims=True)
    return rows / np.where(norms > 0, norms, 1)
