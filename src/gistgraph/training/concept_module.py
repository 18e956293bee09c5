"""Training the concept model on the share of references that hold each concept."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch_geometric.data import Batch, Data
from torch_geometric.utils import scatter

from gistgraph.graphs.concept_graph import ConceptGraph, concept_graph
from gistgraph.rankers.concept import Concept
from gistgraph.rankers.concept_network import ConceptData, ConceptNetwork
from gistgraph.text.analysis import ClusterText
from gistgraph.training.data_module import ClusterDataModule
from gistgraph.training.network_module import NetworkModule
from gistgraph.training.progress import progress


class ConceptModule(NetworkModule):
    def losses(self, batch: Batch) -> Tensor:
        """Each member is judged alone, so that they stay different."""
        concepts, lone = self.network(batch)
        by_concept = cross_entropy(concepts, batch.y.expand_as(concepts), reduction="none").mean(0).sum(1)
        by_sentence = cross_entropy(lone, batch.lone_y.expand_as(lone), reduction="none").mean(0) * batch.lone_count
        totals = scatter(by_concept, batch.cluster, 0, batch.num_graphs) + scatter(by_sentence, batch.batch, 0)
        return totals * batch.importance

    def configure_optimizers(self) -> Any:
        optimizer = torch.optim.AdamW(self.parameters(), lr=self.learning_rate, weight_decay=0.05, fused=True)
        steps = self.trainer.max_steps
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 30, 1 - step / steps))
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}


def reference_length(references: Sequence[str]) -> int:
    return max(1, sum(len(reference.split()) for reference in references) // len(references))


def labelled(text: ClusterText, graph: ConceptGraph, references: Sequence[str], levels: int) -> ConceptData:
    concepts, example = text.concepts, ConceptData.of(graph)
    counts = np.stack([np.bincount(concepts.find(text.encode(r)), minlength=len(concepts)) for r in references])
    shares = (counts[:, :, None] > np.arange(levels)).mean(axis=0)
    is_lone = ~np.isin(np.arange(len(concepts)), graph.kept)
    lone_count = concepts.counts @ is_lone
    lone_y = concepts.counts @ (shares[:, 0] * is_lone) / np.maximum(lone_count, 1)
    # Long references would otherwise rule the loss, and a single one is a noisy teacher.
    importance = [np.sqrt(min(len(references), 4) / 4) / max(reference_length(references), 70)]
    labels = {"y": shares[graph.kept], "lone_y": lone_y, "lone_count": lone_count, "importance": importance}
    return example.update({name: torch.tensor(values, dtype=torch.float32) for name, values in labels.items()})


def set_up_concept(data: ClusterDataModule, learning_rate: float) -> ConceptModule:
    """A fresh module; `data` is left holding its examples."""
    settings = data.recipe.ranker
    assert isinstance(settings, Concept)

    def examples(split: str) -> list[Data]:
        # A corpus may repeat a cluster under another id, to give it weight.
        requests = [replace(cluster, id="") for cluster in data.clusters[split]]
        texts = dict(zip(requests, data.texts(split), strict=True))
        built = {
            c: labelled(text, concept_graph(text, reference_length(c.references)), c.references, settings.levels)
            for c, text in progress(texts.items(), f"Building {split} graphs")
        }
        return [built[request] for request in requests]

    data.encode(examples)
    return ConceptModule(ConceptNetwork(settings, data.examples["train"]), learning_rate, data.recipe.seed)
