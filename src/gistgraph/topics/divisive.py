"""Top-down clustering: 2-means splits the largest cluster until there are K (Li and Li 2014, 4.2)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.topics.clustering import Clustering


@dataclass(frozen=True, kw_only=True)
class Divisive(Clustering):
    def _labels(self, vectors: sparse.csr_array, seed: int) -> np.ndarray:
        from sklearn.cluster import BisectingKMeans

        return BisectingKMeans(self.k, bisecting_strategy="largest_cluster", random_state=seed).fit_predict(vectors)


CHOICE = Divisive
