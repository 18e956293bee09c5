"""The network of Yasunaga et al. 2017, sections 3.2 to 3.5."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.data import Batch, Data
from torch_geometric.nn import GCNConv
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.utils import scatter

from gistgraph.graphs.surface import salience_features
from gistgraph.rankers.devices import best_device, compressed
from gistgraph.rankers.gcn import Gcn
from gistgraph.rankers.gru import last_states
from gistgraph.rankers.ranker import Learned, Prepared

PREFIX = "network."
_FEATURES = 8
_SENTENCES_AT_ONCE = 2048


def sentence_graph(cluster: Prepared, vocabulary: Mapping[str, int]) -> Data:
    """A cluster as a PyG graph. Word 0 stands for all that the vocabulary lacks."""
    assert cluster.graph is not None
    text, edges = cluster.text, cluster.graph.tocoo()
    words = np.array([vocabulary.get(form.lower(), 0) for form in text.forms])
    document_lengths = np.unique(text.document_of, return_counts=True)[1]
    return Data(
        x=torch.tensor(salience_features(text), dtype=torch.float32),
        edge_index=torch.tensor(np.stack([edges.row, edges.col]), dtype=torch.int64),
        edge_weight=torch.tensor(edges.data, dtype=torch.float32),
        words=torch.tensor(words[text.token_form]),
        sentence_lengths=torch.tensor(np.diff(text.token_start)),
        document_lengths=torch.tensor(document_lengths),
    )


class SalienceNetwork(nn.Module):
    def __init__(self, settings: Gcn, word_vectors: Tensor, layers: int) -> None:
        super().__init__()
        hidden, self.residual = settings.hidden, settings.residual
        self.words = nn.Embedding.from_pretrained(word_vectors, freeze=False)
        self.sentence_gru = nn.GRU(word_vectors.shape[1], hidden)
        self.dropout = nn.Dropout(settings.dropout)
        self.features = nn.Linear(_FEATURES, hidden) if settings.features else None
        # The adjacency is normalised once for all layers, in `_convolve`.
        self.convolutions = nn.ModuleList(GCNConv(hidden, hidden, normalize=False) for _ in range(layers))
        self.document_gru = nn.GRU(hidden, hidden)
        self.w1, self.w2 = nn.Linear(hidden, hidden, bias=False), nn.Linear(hidden, hidden, bias=False)
        self.v = nn.Linear(hidden, 1, bias=False)

    def forward(self, clusters: Batch) -> Tensor:
        """[N] log salience, normalised within each cluster (Eq. 11 and 12)."""
        sentences = self.dropout(self._embed(clusters.words, clusters.sentence_lengths))
        if self.features is not None:
            sentences = sentences + self.features(clusters.x)
        sentences = self._convolve(sentences, clusters)
        whole = self.w1(self._embed_clusters(sentences, clusters))
        scores = self.v(torch.tanh(whole.index_select(0, clusters.batch) + self.w2(sentences))).squeeze(1)
        return torch.cat([part.log_softmax(0) for part in scores.split(clusters.ptr.diff().tolist())])

    def _embed(self, words: Tensor, lengths: Tensor) -> Tensor:
        """[N, H] Eq. 4 and 5."""
        groups = lengths.split(_SENTENCES_AT_ONCE)
        states = []
        for group, group_words in zip(groups, words.split([int(group.sum()) for group in groups]), strict=True):
            distinct, rows = torch.unique(group_words, return_inverse=True)
            states.append(last_states(self.sentence_gru, self.words(distinct), rows, group))
        return torch.cat(states)

    def _convolve(self, sentences: Tensor, clusters: Batch) -> Tensor:
        """[N, H] Eq. 3, once for each layer."""
        (sources, targets), weights = gcn_norm(clusters.edge_index, clusters.edge_weight, len(sentences))
        adjacency = compressed(targets, sources, weights, (len(sentences), len(sentences)))
        for convolution in self.convolutions:
            update = convolution(sentences, adjacency).relu()
            sentences = sentences + update if self.residual else update
        return sentences

    def _embed_clusters(self, sentences: Tensor, clusters: Batch) -> Tensor:
        """[clusters, H] Eq. 8 to 10."""
        lengths, rows = clusters.document_lengths, torch.arange(len(sentences), device=sentences.device)
        documents = last_states(self.document_gru, sentences, rows, lengths)
        return scatter(documents, clusters.batch[lengths.cumsum(0) - 1], dim=0, reduce="mean")


def restore(settings: Gcn, learned: Learned) -> SalienceNetwork:
    state = {
        name.removeprefix(PREFIX): torch.from_numpy(w) for name, w in learned.weights.items() if name.startswith(PREFIX)
    }
    layers = len({name.split(".")[1] for name in state if name.startswith("convolutions.")})
    with torch.device("meta"):
        network = SalienceNetwork(settings, state["words.weight"], layers)
    network.load_state_dict(state, assign=True)
    return network


def salience(settings: Gcn, cluster: Prepared, learned: Learned) -> np.ndarray:
    network = restore(settings, learned).to(best_device()).eval()
    batch = Batch.from_data_list([sentence_graph(cluster, learned.vocabulary)]).to(best_device())
    with torch.no_grad():
        return network(batch).double().exp().cpu().numpy()
