import numpy as np
import pytest
import torch
from torch_geometric.data import Batch

from gistgraph.graphs.cosine import CosineGraph
from gistgraph.rankers.gcn import Gcn
from gistgraph.rankers.gcn_network import SalienceNetwork, sentence_graph
from gistgraph.rankers.gru import last_states
from gistgraph.rankers.ranker import Prepared
from gistgraph.text.analysis import analyze


@pytest.fixture(scope="module")
def graphs(sample):
    texts = [analyze(cluster.documents) for cluster in sample[:3]]
    vocabulary = {form.lower(): 1 + number % 49 for number, form in enumerate(texts[0].forms)}
    return [sentence_graph(Prepared(text, 60, CosineGraph().build(text, {})), vocabulary) for text in texts]


def network(**settings):
    torch.manual_seed(0)
    return SalienceNetwork(Gcn(hidden=12, dropout=0, **settings), torch.randn(50, 7), 3)


def test_the_written_out_gru_has_the_values_and_gradients_of_torchs():
    torch.manual_seed(0)
    gru, table = torch.nn.GRU(5, 4).double(), torch.randn(9, 5, dtype=torch.float64, requires_grad=True)
    lengths = torch.tensor([3, 1, 7, 3, 2])
    rows, probe = torch.randint(9, (16,)), torch.randn(5, 4, dtype=torch.float64)
    ours = last_states(gru, table, rows, lengths)
    theirs = torch.cat([gru(table[sequence])[1] for sequence in rows.split(lengths.tolist())])
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(
        *(torch.autograd.grad((x * probe).sum(), [table, *gru.parameters()]) for x in (ours, theirs))
    )
    torch.testing.assert_close(last_states(gru.eval(), table, rows, lengths), theirs)


@pytest.mark.parametrize("repairs", [False, True])
def test_salience_follows_the_papers_dense_equations(graphs, repairs):
    net, graph = network(features=repairs, residual=repairs), graphs[0]
    sentences = graph.words.split(graph.sentence_lengths.tolist())
    states = torch.cat([net.sentence_gru(net.words(words))[1] for words in sentences])
    states = states + net.features(graph.x) if repairs else states
    adjacency = torch.eye(len(states)).index_put(tuple(graph.edge_index), graph.edge_weight)
    adjacency = adjacency / adjacency.sum(0).sqrt() / adjacency.sum(1, keepdim=True).sqrt()
    for layer in net.convolutions:
        states = repairs * states + (adjacency @ states @ layer.lin.weight.T + layer.bias).relu()
    cluster = torch.cat([net.document_gru(part)[1] for part in states.split(graph.document_lengths.tolist())]).mean(0)
    expected = net.v(torch.tanh(net.w1(cluster) + net.w2(states)))[:, 0].log_softmax(0)
    torch.testing.assert_close(net(Batch.from_data_list([graph])), expected)


def test_clusters_score_in_a_batch_as_they_do_alone(graphs):
    net = network()
    alone = torch.cat([net(Batch.from_data_list([graph])) for graph in graphs])
    torch.testing.assert_close(net(Batch.from_data_list(graphs)), alone)
    assert np.isclose(alone.exp().sum().item(), len(graphs))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_gives_the_cpus_scores_and_gradients(graphs):
    results = []
    for device in ("cpu", "cuda"):
        net = network().to(device)
        scores = net(Batch.from_data_list(graphs).to(device))
        results.append([x.cpu() for x in (scores, *torch.autograd.grad(scores[::7].sum(), list(net.parameters())))])
    torch.testing.assert_close(*results, atol=5e-3, rtol=5e-3)
