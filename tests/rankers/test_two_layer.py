from dataclasses import replace

import numpy as np
import pytest
import torch
from torch_geometric.data import Batch

from gistgraph.errors import GistgraphWarning
from gistgraph.graphs.two_layer import as_printed, repaired
from gistgraph.rankers.fixed_point import FixedPoint, LinearSystem
from gistgraph.rankers.ranker import Learned, Prepared
from gistgraph.rankers.two_layer import TwoLayer
from gistgraph.text.analysis import analyze
from gistgraph.topics.slda import SentenceLda

TOPICS = SentenceLda(k=4, burn_in=20, samples=2, chains=1)


def prepared(text):
    return Prepared(text, 60, None, TOPICS.fit(text, 0), TOPICS)


def dense(factor, rest):
    return (factor @ factor.T + rest).toarray()


def symmetric(matrix):
    return matrix / np.sqrt(matrix.sum(axis=1, keepdims=True) * matrix.sum(axis=0)).clip(1e-30)


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-30)


def solve(matrices, device="cpu", **settings):
    return FixedPoint(**settings)(Batch.from_data_list([LinearSystem.of(*pair) for pair in matrices]).to(device))


@pytest.fixture(scope="module")
def clusters(sample):
    return [prepared(analyze(cluster.documents, cluster.query)) for cluster in sample[:3]]


def test_the_repaired_matrix_is_three_normalised_cosines(clusters):
    text, topics = clusters[0].text, clusters[0].topics
    vectors, phi = np.vstack([text.vector(text.query), text.tfidf.toarray()]), unit(topics.phi[0].astype(float))
    u, w = symmetric(vectors @ vectors.T * (1 - np.eye(len(vectors)))), symmetric(vectors @ phi.T)
    expected = np.block([[0.7 * u, 0.3 * w], [0.3 * w.T, 0.7 * symmetric(phi @ phi.T)]])
    assert np.allclose(dense(*repaired(text, topics, 0).iteration_matrix(0.7)), expected)


def test_the_printed_matrix_follows_equations_7_to_11_and_diverges(clusters):
    text, topics = clusters[0].text, clusters[0].topics
    likelihood, phi = np.exp(topics.affinity[0].astype(float)), unit(topics.phi[0].astype(float))
    by_row = likelihood / likelihood.sum(axis=1, keepdims=True).clip(1e-300)
    w, u = (by_row + likelihood / likelihood.sum(axis=0)) / 2, symmetric(unit(by_row) @ unit(by_row).T)
    expected = np.block([[0.6 * u, 0.4 * w], [0.4 * w.T, 0.6 * symmetric(phi @ phi.T)]])
    assert np.allclose(dense(*as_printed(text, topics, 0, True).iteration_matrix(0.6)), expected)
    assert np.linalg.eigvalsh(expected).max() > 1


@pytest.mark.parametrize("settings", [TwoLayer(), TwoLayer(a=1), TwoLayer(a=0), TwoLayer(repaired=False, a=0.6)])
def test_the_fixed_point_is_the_direct_solution(clusters, settings):
    matrices = [settings.matrices(cluster)[0] for cluster in clusters]
    solution = solve(matrices, tolerance=1e-11)
    assert solution.converged.all()
    for pair, scores in zip(matrices, solution.scores, strict=True):
        matrix = dense(*pair)
        assert np.allclose(scores, [1, *np.linalg.solve(np.eye(len(matrix) - 1) - matrix[1:, 1:], matrix[1:, 0])])


def test_a_system_stops_in_a_batch_where_it_would_alone(clusters):
    matrices = [TwoLayer(damping=d).matrices(cluster)[0] for d, cluster in zip((0.5, 0.9, 0.99), clusters, strict=True)]
    together, alone = solve(matrices), [solve([pair]) for pair in matrices]
    assert (
        together.iterations.tolist()
        == [one.iterations.item() for one in alone]
        == sorted({*together.iterations.tolist()})
    )
    torch.testing.assert_close(together.scores, [one.scores[0] for one in alone])


def test_a_solver_that_has_not_converged_says_so(clusters):
    with pytest.warns(GistgraphWarning, match="not converged after 2"):
        TwoLayer(max_iterations=2).rank(clusters[0], Learned())


def test_a_query_with_no_shared_word_warns_and_ranks_generically(sample):
    with pytest.warns(GistgraphWarning, match="shares no content word"):
        asked = prepared(analyze(sample[0].documents, "quokka zither"))
    generic = prepared(analyze(sample[0].documents))
    assert np.array_equal(*(TwoLayer().rank(cluster, Learned()).scores for cluster in (asked, generic)))


@pytest.mark.parametrize("settings", [TwoLayer(), TwoLayer(repaired=False)])
@pytest.mark.parametrize("document", ["One ferry sank.", "It is so. And so it is.", "Ferries sank. It is so."])
def test_tiny_and_empty_clusters_get_finite_scores(settings, document, text_of):
    cluster = prepared(text_of(document))
    scores = settings.rank(replace(cluster, words=10), Learned()).scores
    assert np.isfinite(scores).sum() == len(cluster.text) and scores.min() >= 0


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_finds_the_cpus_fixed_point(clusters):
    matrices = [TwoLayer().matrices(cluster)[0] for cluster in clusters]
    on_cpu, on_gpu = (solve(matrices, device, tolerance=1e-10).scores for device in ("cpu", "cuda"))
    torch.testing.assert_close(on_cpu, [scores.cpu() for scores in on_gpu])
