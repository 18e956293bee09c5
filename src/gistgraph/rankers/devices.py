"""Tensors for whichever device is at hand."""

import warnings

import torch
from torch import Tensor


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def compressed(rows: Tensor, columns: Tensor, values: Tensor, shape: tuple[int, int]) -> Tensor:
    """A sparse CSR matrix from entries in any order; repeats add up."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta|Sparse invariant checks")
        entries = torch.sparse_coo_tensor(torch.stack([rows, columns]), values, shape, check_invariants=False)
        return entries.coalesce().to_sparse_csr()
