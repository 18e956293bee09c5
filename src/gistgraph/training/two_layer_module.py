"""The two-layer propagation over batches of clusters. It has no parameters, so it only predicts."""

from collections.abc import Sequence
from itertools import islice
from typing import cast

import pytorch_lightning as pl
from torch_geometric.data import Batch

from gistgraph.rankers.fixed_point import FixedPoint, LinearSystem
from gistgraph.rankers.ranker import Prepared, Ranking
from gistgraph.rankers.two_layer import TwoLayer
from gistgraph.training.data_module import in_batches


class TwoLayerModule(pl.LightningModule):
    def __init__(self, settings: TwoLayer) -> None:
        super().__init__()
        self.settings = settings
        self.propagate = FixedPoint(settings.tolerance, settings.max_iterations)

    def predict_step(self, systems: Batch, batch_index: int) -> list[tuple]:
        solution = self.propagate(systems)
        scores = [nodes.cpu().numpy() for nodes in solution.scores]
        return list(zip(scores, solution.iterations.tolist(), solution.converged.tolist(), strict=True))

    def rank(self, trainer: pl.Trainer, clusters: Sequence[Prepared]) -> tuple[list[Ranking], dict[str, float]]:
        """Each cluster's ranking, and how the solver fared."""
        chains = [[LinearSystem.of(*pair) for pair in self.settings.matrices(cluster)] for cluster in clusters]
        batches = trainer.predict(self, in_batches([system for systems in chains for system in systems]))
        solved = [result for batch in cast(list[list[tuple]], batches) for result in batch]
        rankings, remaining = [], iter(solved)
        for cluster, systems in zip(clusters, chains, strict=True):
            scores, _, converged = zip(*islice(remaining, len(systems)), strict=True)
            rankings.append(self.settings.ranking(cluster, scores, all(converged)))
        _, iterations, converged = zip(*solved, strict=True)
        return rankings, {"iterations": sum(iterations) / len(solved), "converged": sum(converged) / len(solved)}
