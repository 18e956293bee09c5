"""A GCN training step at the paper's sizes, beside the same network written plainly in PyG."""

import torch
from timing import in_turns
from torch import nn
from torch.nn.utils.rnn import pack_sequence
from torch_geometric.data import Batch
from torch_geometric.nn import GCNConv

from gistgraph.corpora.nist import read_nist
from gistgraph.graphs.cosine import CosineGraph
from gistgraph.rankers.devices import best_device
from gistgraph.rankers.gcn import Gcn
from gistgraph.rankers.gcn_network import SalienceNetwork, sentence_graph
from gistgraph.rankers.ranker import Prepared
from gistgraph.text.analysis import analyze
from gistgraph.training.gcn_module import GcnModule

SIZE, WORDS, CLUSTERS = 300, 14_000, 6


class PlainNetwork(nn.Module):
    """Packed sequences through `nn.GRU`, and `GCNConv` as it comes."""

    def __init__(self):
        super().__init__()
        self.words, self.features, self.dropout = nn.Embedding(WORDS, SIZE), nn.Linear(8, SIZE), nn.Dropout(0.5)
        self.sentence_gru, self.document_gru = nn.GRU(SIZE, SIZE), nn.GRU(SIZE, SIZE)
        self.convolutions = nn.ModuleList(GCNConv(SIZE, SIZE) for _ in range(3))
        self.w1, self.w2, self.v = (nn.Linear(SIZE, size, bias=False) for size in (SIZE, SIZE, 1))

    def forward(self, graph):
        words = pack_sequence(graph.words.split(graph.sentence_lengths.tolist()), enforce_sorted=False)
        states = self.sentence_gru(words._replace(data=self.words(words.data)))[1][0]
        states = self.dropout(states) + self.features(graph.x)
        for convolution in self.convolutions:
            states = states + convolution(states, graph.edge_index, graph.edge_weight).relu()
        documents = pack_sequence(states.split(graph.document_lengths.tolist()), enforce_sorted=False)
        cluster = self.document_gru(documents)[1][0].mean(0)
        return self.v(torch.tanh(self.w1(cluster) + self.w2(states)))[:, 0].log_softmax(0)


def _steps(graphs, loss, optimizer, clip):
    def run():
        for graph in graphs:
            optimizer.zero_grad()
            loss(graph).backward()
            clip()
            optimizer.step()
        if torch.cuda.is_available():
            torch.cuda.synchronize()

    run()
    return run


def measure(corpora):
    device, graphs = best_device(), []
    texts = [analyze(cluster.documents) for cluster in read_nist("duc2002", corpora)[:CLUSTERS]]
    vocabulary = {word: i for i, word in enumerate(sorted({form.lower() for text in texts for form in text.forms}))}
    for text in texts:
        graph = sentence_graph(Prepared(text, 100, CosineGraph().build(text, {})), vocabulary)
        graphs.append(Batch.from_data_list([graph.update({"y": torch.rand(len(text)).softmax(0)})]).to(device))
    module = GcnModule(SalienceNetwork(Gcn(), torch.randn(WORDS, SIZE), 3), 1e-3, 0).to(device)
    plain, optimizer = PlainNetwork().to(device), module.configure_optimizers()
    ours, theirs = in_turns(
        _steps(
            graphs,
            lambda g: module.losses(g).mean(),
            optimizer,
            lambda: module.configure_gradient_clipping(optimizer, 1),
        ),
        _steps(
            graphs,
            lambda g: -(g.y * plain(g)).sum(),
            torch.optim.Adam(plain.parameters()),
            lambda: nn.utils.clip_grad_norm_(plain.parameters(), 1),
        ),
        repeats=5,
    )
    work = f"GCN training step, {sum(map(len, texts)) // CLUSTERS} sentences, on the {device.type}"
    yield {"work": work, "ours_s": ours / CLUSTERS, "peer": "plain PyG", "peer_s": theirs / CLUSTERS}
