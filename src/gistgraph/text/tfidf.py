"""Sparse term matrices. Written on SciPy alone, since scikit-learn takes a second to import."""

import numpy as np
from scipy import sparse


def count_matrix(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each (row, column) pair occurs."""
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    """Smoothed as in scikit-learn, so that a term found in every row keeps some weight."""
    rows_holding = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((1 + counts.shape[0]) / (1 + rows_holding)) + 1


def unit_rows(matrix: sparse.csr_array, column_weights: np.ndarray | None = None) -> sparse.csr_array:
    values = matrix.data if column_weights is None else matrix.data * column_weights[matrix.indices]
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    norms = np.sqrt(np.bincount(rows, values**2, matrix.shape[0]))
    return sparse.csr_array((values / np.maximum(norms, 1e-30)[rows], matrix.indices, matrix.indptr), matrix.shape)
