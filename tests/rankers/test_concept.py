import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch_geometric.data import Batch

from gistgraph.graphs.concept_graph import concept_graph
from gistgraph.rankers.concept import Concept
from gistgraph.rankers.concept_inference import predict
from gistgraph.rankers.concept_network import ConceptNetwork
from gistgraph.recipe import SHIPPED
from gistgraph.text.analysis import analyze
from gistgraph.training.concept_module import ConceptModule, labelled


@pytest.fixture(scope="module")
def cases(sample):
    """With and without a query, and down to one document."""
    clusters = [sample[0], replace(sample[1], query=None), replace(sample[2], documents=sample[2].documents[:1])]
    texts = [analyze(cluster.documents, cluster.query) for cluster in clusters]
    graphs = [concept_graph(text, 60) for text in texts]
    return graphs, [labelled(t, g, c.references, 4) for t, g, c in zip(texts, graphs, clusters, strict=True)]


def random_module(examples, rounds):
    torch.manual_seed(0)
    return ConceptModule(ConceptNetwork(Concept(members=2, rounds=rounds), examples), 1e-3, 0)


@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_numpy_inference_on_each_cluster_equals_the_torch_module_on_a_batch(cases, rounds):
    graphs, examples = cases
    module = random_module(examples, rounds)
    with torch.no_grad():
        batched = [logits.sigmoid().mean(0) for logits in module.network(Batch.from_data_list(examples))]
    alone = zip(*(predict(graph, module.weights(), 2, rounds) for graph in graphs), strict=True)
    for parts, expected in zip(alone, batched, strict=True):
        np.testing.assert_allclose(np.concatenate(parts), expected, rtol=1e-4)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_gives_the_losses_of_the_cpu(cases):
    module, batch = random_module(cases[1], 2), Batch.from_data_list(cases[1])
    on_cpu = module.losses(batch)
    torch.testing.assert_close(module.cuda().losses(batch.cuda()).cpu(), on_cpu, rtol=1e-3, atol=1e-4)


def test_a_label_is_the_share_of_references_that_hold_a_concept_so_often(text_of):
    text = text_of("The dam burst.", "The dam held.")
    graph = concept_graph(text, 25)
    labels = labelled(text, graph, ["A dam burst, and the dam fell.", "One dam.", "Rain.", "Snow."], 3).y
    for phrase, shares in (("dam", [0.5, 0.25, 0]), ("held", [0, 0, 0]), ("the dam", [0.25, 0, 0])):
        concept = text.concepts.find(text.encode(phrase)).max()
        assert labels[list(graph.kept).index(concept)].tolist() == shares


def test_the_shipped_model_is_small_and_has_no_vocabulary():
    assert sorted(path.name for path in SHIPPED.iterdir()) == ["model.json", "weights.safetensors"]
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 5e6


def test_the_shipped_model_runs_without_the_training_stack():
    code = "import sys, gistgraph; gistgraph.summarize('The dam burst at dawn.', 'dam'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert "gistgraph.rankers.concept" in loaded
    assert not {"torch", "pytorch_lightning", "torch_geometric", "hydra", "wandb", "numba", "nltk"} & set(loaded)
