"""Training the GRU+GCN salience model (Yasunaga et al. 2017, section 3.6)."""

import torch
from torch import Tensor
from torch_geometric.data import Batch, Data
from torch_geometric.utils import scatter

from gistgraph.catalog import name_of
from gistgraph.rankers.gcn import Gcn
from gistgraph.rankers.gcn_network import SalienceNetwork, sentence_graph
from gistgraph.selection.candidates import SHORTEST
from gistgraph.training.data_module import ClusterDataModule
from gistgraph.training.network_module import NetworkModule
from gistgraph.training.settings import EmbeddingSettings
from gistgraph.training.word_vectors import word_vectors

_USUAL_WORDS = 30
"""A sentence of this length keeps its ROUGE, so that alpha keeps the paper's scale."""


class GcnModule(NetworkModule):
    def losses(self, batch: Batch) -> Tensor:
        """Eq. 13."""
        return scatter(-batch.y * self.network(batch), batch.batch, dim=0, dim_size=batch.num_graphs)


def set_up_gcn(
    data: ClusterDataModule, embeddings: EmbeddingSettings, learning_rate: float
) -> tuple[GcnModule, dict[str, int]]:
    """A fresh module and its vocabulary; `data` is left holding its examples."""
    settings = data.recipe.ranker
    assert isinstance(settings, Gcn)
    vocabulary, vectors = word_vectors(data.texts("train"), embeddings, data.cache)

    def examples(split: str) -> list[Data]:
        graphs = [sentence_graph(cluster, vocabulary) for cluster in data.prepared(split)]
        for graph, text, rouge in zip(graphs, data.texts(split), data.sentence_rouge(split), strict=True):
            worth = rouge * (_USUAL_WORDS / text.lengths.clip(SHORTEST)) ** settings.brevity
            graph.y = torch.softmax(settings.alpha * torch.tensor(worth), 0).float()
        return graphs

    data.encode(examples)
    # Without a graph the paper omits the convolutions, rather than running them on self-loops.
    layers = 0 if name_of(data.recipe.graph) == "none" else settings.layers
    network = SalienceNetwork(settings, torch.tensor(vectors), layers)
    return GcnModule(network, learning_rate, data.recipe.seed), vocabulary
