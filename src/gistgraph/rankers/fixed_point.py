"""Score propagation (Li and Li 2014, Figure 5) as a fixed-point layer."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch_geometric.data import Batch, Data

from gistgraph.rankers.devices import compressed


class LinearSystem(Data):
    """x = (F Fᵀ + R) x with x[0] held at 1. Batching makes F and R block-diagonal."""

    @classmethod
    def of(cls, factor: sparse.csr_array, rest: sparse.csr_array) -> "LinearSystem":
        fields = {"num_nodes": rest.shape[0], "factor_width": torch.tensor([factor.shape[1]])}
        for name, matrix in (("factor", factor.tocoo()), ("edge", rest.tocoo())):
            fields[f"{name}_index"] = torch.tensor(np.stack([matrix.row, matrix.col]), dtype=torch.int64)
            fields[f"{name}_weight"] = torch.tensor(matrix.data, dtype=torch.float64)
        return cls(**fields)

    def __inc__(self, key: str, value: object, *args: object, **kwargs: object) -> object:
        if key == "factor_index":
            return torch.tensor([[self.num_nodes], [int(self.factor_width)]])
        return super().__inc__(key, value, *args, **kwargs)


@dataclass(frozen=True)
class Solution:
    scores: list[Tensor]
    """For each system, one score a node."""
    iterations: Tensor
    converged: Tensor


class FixedPoint(nn.Module):
    """Iterates every system of a batch until none of its scores moves by more than `tolerance`.

    A system stops changing when it meets that rule, so its result does not depend on the rest of the batch.
    """

    def __init__(self, tolerance: float = 1e-4, max_iterations: int = 5000) -> None:
        super().__init__()
        self.tolerance, self.max_iterations = tolerance, max_iterations

    def forward(self, systems: Batch) -> Solution:
        nodes, width, sizes = systems.num_nodes, int(systems.factor_width.sum()), systems.ptr.diff()
        rows, columns = systems.factor_index
        # One product with [F R] then finishes the step.
        gather = compressed(columns, rows, systems.factor_weight, (width, nodes))
        spread = compressed(
            torch.cat([rows, systems.edge_index[0]]),
            torch.cat([columns, systems.edge_index[1] + width]),
            torch.cat([systems.factor_weight, systems.edge_weight]),
            (nodes, width + nodes),
        )
        queries = systems.ptr[:-1]
        scores = systems.edge_weight.new_zeros(nodes).index_fill(0, queries, 1)
        moving, iterations = torch.ones_like(queries, dtype=torch.bool), torch.zeros_like(queries)
        for iteration in range(self.max_iterations):
            updated = (spread @ torch.cat([gather @ scores, scores])).index_fill(0, queries, 1)
            change = torch.segment_reduce((updated - scores).abs(), "max", offsets=systems.ptr, unsafe=True)
            scores = torch.where(moving[systems.batch], updated, scores)
            iterations += moving
            moving &= ~(change <= self.tolerance)
            # Asking whether to stop makes a GPU wait, so it is asked rarely.
            if iteration % 8 == 7 and not moving.any():
                break
        return Solution(list(scores.split(sizes.tolist())), iterations, ~moving)
