import numpy as np
import pytest
from scipy import sparse, stats

from gistgraph.reports.experiments.comparison import compare
from gistgraph.reports.experiments.gcn_analysis import ScoredGraph, training_table
from gistgraph.reports.experiments.plots import plot_curves, plot_sweep


def test_a_sweep_line_joins_only_rows_that_differ_in_its_key(write_run):
    for k, a, score in [(10, 0.5, 3), (2, 0.5, 1), (4, 0.5, 2), (4, 0.9, 8)]:
        write_run(f"{k}-{a}", [score], f"topics.k={k}", f"model.a={a}", model="two_layer")
    (comparison,) = compare(["."])
    for key, points in {"topics.k": [[2, 1], [4, 2], [10, 3]], "model.a": [[0.5, 2], [0.9, 8]]}.items():
        assert [line.get_xydata().tolist() for line in plot_sweep(comparison, key).axes[0].lines] == [points]


def test_training_is_summed_up_at_each_seeds_best_validation(write_run):
    for seed, losses in enumerate([(5, 3, 4), (6, 5, 4, 7)]):
        curve = [{"step": 10 * n, "train_loss": 9 - n, "val_loss": loss} for n, loss in enumerate(losses, 1)]
        write_run(str(seed), [1], f"seed={seed}", model="gcn", curve=curve)
    (comparison,) = compare(["."])
    assert training_table(comparison).rows == [["gcn", "25", "6.500", "3.500"]]
    lines = [tuple(line.get_ydata()) for line in plot_curves(comparison).axes[1].lines]
    assert lines == [(5, 3, 4), (6, 5, 4, 7), (5.5, 4, 4)]


def test_graph_statistics_of_a_path_and_a_lone_node():
    weights = sparse.csr_array([[0, 1, 0, 0], [1, 0, 0.5, 0], [0, 0.5, 0, 0], [0, 0, 0, 0]])
    salience = np.array([0.1, 0.6, 0.2, 0.1])
    correlation = stats.pearsonr([1, 1.5, 0.5, 0], salience).statistic
    assert ScoredGraph(None, weights, salience).statistics() == pytest.approx([4, 2, 0.75, 0.75, correlation])
