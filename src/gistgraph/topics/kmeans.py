"""K-means over tf-idf vectors, from K random sentences until nothing moves (Li and Li 2014, 4.2)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gistgraph.topics.clustering import Clustering


@dataclass(frozen=True, kw_only=True)
class KMeansClustering(Clustering):
    def _labels(self, vectors: sparse.csr_array, seed: int) -> np.ndarray:
        from sklearn.cluster import KMeans

        return KMeans(self.k, init="random", n_init=1, tol=0, random_state=seed).fit_predict(vectors)


CHOICE = KMeansClustering
