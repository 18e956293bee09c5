"""Pairs of sentences that share a term, without ever forming an N x N matrix of a large cluster."""

import numpy as np
from scipy import sparse

EXACT_SENTENCES = 2000
_PAIRS_PER_SENTENCE = 60
_CHUNK = 200_000


def shared_weight(left: sparse.csr_array, right: sparse.csr_array, least: float) -> sparse.coo_array:
    """The off-diagonal entries of `left @ right.T` that exceed `least`.

    Past EXACT_SENTENCES rows, a row is compared only with the nearest few holders of each of its terms. Rare terms,
    which make sentences alike, are still followed in full.
    """
    if left.shape[0] <= EXACT_SENTENCES:
        product = (left @ right.T).tocoo()
        rows, columns, values = product.row, product.col, product.data
    else:
        rows, columns = _nearby_pairs(sparse.csc_array(left + right))
        values = _row_products(left, right, rows, columns)
        mirrored = values if left is right else _row_products(left, right, columns, rows)
        rows, columns, values = np.r_[rows, columns], np.r_[columns, rows], np.r_[values, mirrored]
    keep = (values > least) & (rows != columns)
    return sparse.coo_array((values[keep], (rows[keep], columns[keep])), shape=(left.shape[0],) * 2)


def _nearby_pairs(holders: sparse.csc_array) -> tuple[np.ndarray, np.ndarray]:
    size, rows = holders.shape[0], holders.indices.astype(np.int64)
    term = np.repeat(np.arange(holders.shape[1]), np.diff(holders.indptr))
    keys = [np.zeros(0, dtype=np.int64)]
    for step in range(1, max(2, min(12, _PAIRS_PER_SENTENCE * size // max(holders.nnz, 1))) + 1):
        same = term[step:] == term[:-step]
        keys.append(rows[:-step][same] * size + rows[step:][same])
    ordered = np.sort(np.concatenate(keys))
    return np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], size)


def _row_products(left: sparse.csr_array, right: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    parts = [
        left[rows[first : first + _CHUNK]].multiply(right[columns[first : first + _CHUNK]]).sum(axis=1)
        for first in range(0, len(rows), _CHUNK)
    ]
    return np.concatenate([np.zeros(0), *parts])
