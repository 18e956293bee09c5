"""Bottom-up clustering: the pair with the highest mean cosine merges until there are K (Li and Li 2014, 4.2)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.errors import LimitError
from gistgraph.topics.clustering import Clustering

# It needs the distance of every pair.
_MAX_SENTENCES = 5_000


@dataclass(frozen=True, kw_only=True)
class Agglomerative(Clustering):
    def _labels(self, vectors: sparse.csr_array, seed: int) -> np.ndarray:
        if vectors.shape[0] > _MAX_SENTENCES:
            limit = f"at most {_MAX_SENTENCES:,} distinct sentences"
            raise LimitError(f"topics=agglomerative takes {limit}; use kmeans or divisive")
        from sklearn.cluster import AgglomerativeClustering

        distances = np.maximum(1 - (vectors @ vectors.T).toarray(), 0)
        return AgglomerativeClustering(self.k, metric="precomputed", linkage="average").fit_predict(distances)


CHOICE = Agglomerative
