import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from gistgraph.catalog import GRAPHS
from gistgraph.graphs import pairs
from gistgraph.graphs.adg import discourse_edges, indicators
from gistgraph.graphs.cosine import CosineGraph
from gistgraph.graphs.pdg import PersonalizedGraph
from gistgraph.graphs.surface import personalization_features
from gistgraph.text.analysis import analyze

REGRESSION = {"pdg.regression": np.linspace(-0.01, 0.05, 9)}


def edges(matrix):
    return set(zip(*(part.tolist() for part in matrix.nonzero()), strict=True))


@pytest.mark.parametrize("name", GRAPHS.names())
def test_graphs_are_symmetric_without_loops_and_scaled_to_one(name, sample):
    graph = GRAPHS.find(name)().build(analyze(sample[0].documents), REGRESSION).toarray()
    assert np.allclose(graph, graph.T) and not graph.diagonal().any() and graph.min() >= 0
    assert graph.max() == pytest.approx(0 if name == "none" else 1)


@pytest.mark.parametrize("name", GRAPHS.names())
@pytest.mark.parametrize("document", ["One sentence stands here.", "It is so. And so it is."])
def test_graphs_take_one_sentence_or_stop_words_only(name, document, text_of):
    text = text_of(document)
    assert np.isfinite(GRAPHS.find(name)().build(text, REGRESSION).toarray()).sum() == len(text) ** 2


def test_cosine_graph_is_the_thresholded_dense_cosine(sample):
    text = analyze(sample[0].documents)
    vectors = TfidfTransformer().fit_transform(text.counts.toarray()).toarray()
    dense = vectors @ vectors.T * (1 - np.eye(len(text)))
    dense[dense <= 0.2] = 0
    assert np.allclose(CosineGraph().build(text, {}).toarray(), dense / dense.max())


def test_large_clusters_keep_true_weights_and_nearly_all_strong_edges(sample, monkeypatch):
    vectors = analyze([document for cluster in sample for document in cluster.documents]).tfidf
    exact = pairs.shared_weight(vectors, vectors, 0.3).toarray()
    monkeypatch.setattr(pairs, "EXACT_SENTENCES", 10)
    approximate = pairs.shared_weight(vectors, vectors, 0.3).toarray()
    assert np.allclose(approximate[approximate > 0], exact[approximate > 0])
    assert np.count_nonzero(approximate) > 0.95 * np.count_nonzero(exact)


@pytest.mark.parametrize(
    ("indicator", "documents", "expected"),
    [
        ("marker", ["Rain fell all night. However, roads stayed open. Schools closed."], {(0, 1)}),
        ("marker", ["Rain fell all night.", "However, roads stayed open."], set()),
        ("deverbal", ["A boiler exploded at the mill.", "The explosion wrecked the mill."], {(0, 1)}),
        ("coreference", ["Voters chose Ilse Varnak. Rain fell. Later reports praised Varnak."], {(0, 2)}),
        ("coreference", ["A nurse arrived. She left early."], {(0, 1)}),
        ("coreference", ["A ferry sank. Rain fell. Divers found the ferry."], {(0, 2)}),
        ("continuation", ["A ferry hit a pier. Rain fell.", "A ferry and a pier need repairs."], {(0, 2)}),
        ("inferred", ["Rain fell all night. However, roads stayed open.", "All night heavy rain fell."], {(2, 1)}),
    ],
)
def test_each_indicator_links_the_sentences_it_should(indicator, documents, expected, text_of):
    assert edges(indicators(text_of(*documents))[indicator]) == expected


def test_discourse_weights_come_in_half_steps(sample):
    weights = discourse_edges(analyze(sample[0].documents)).data
    assert len(set(weights)) > 2 and np.array_equal(weights * 2, np.round(weights * 2))


@pytest.mark.parametrize(("numerator", "expected"), [("source", [2 / 8, 6 / 8]), ("target", [5 / 8, 10 / 8])])
def test_personalization_follows_equation_1(numerator, expected):
    discourse = sparse.csr_array([[0, 0, 1.0], [0, 0, 2.0], [0, 0, 0]])
    graph = PersonalizedGraph(numerator=numerator).personalize(discourse, np.array([2.0, 3.0, 5.0]))
    assert graph.toarray()[:2, 2] == pytest.approx(expected)


def test_the_regression_recovers_planted_coefficients(sample):
    texts, planted = [analyze(cluster.documents) for cluster in sample], np.linspace(-1, 1, 8)
    fitted = PersonalizedGraph().fit(texts, [personalization_features(text) @ planted + 3 for text in texts])
    assert fitted["pdg.regression"] == pytest.approx([*planted, 3], abs=1e-4)
