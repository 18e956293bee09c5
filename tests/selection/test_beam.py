import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

from gistgraph.selection.beam import CoverageProblem, search


def random_problem(seed, levels, size=16, concepts=40):
    random = np.random.default_rng(seed)
    counts = random.poisson(0.2, (size, concepts))
    weights = -np.sort(-(random.exponential(1, (concepts, levels)) ** 2))
    conflicts = random.random((size, size)) < 0.04
    conflicts |= conflicts.T | np.eye(size, dtype=bool)
    return CoverageProblem(counts, weights, random.integers(5, 25, size), conflicts, random.normal(0, 2, size))


def worth(problem, chosen):
    covered = problem.counts[chosen].sum(axis=0)
    return (problem.weights * (covered[:, None] > np.arange(problem.weights.shape[1]))).sum() + problem.bonus[
        chosen
    ].sum()


def optimum(problem, words):
    """The integer program of Gillick and Favre, with a variable for each occurrence of a concept."""
    size, (concepts, levels) = len(problem.lengths), problem.weights.shape
    padding = np.zeros(concepts * levels)
    clashes = [np.r_[np.isin(range(size), pair), padding] for pair in np.argwhere(np.triu(problem.conflicts, 1))]
    constraints = [
        LinearConstraint(np.r_[problem.lengths, padding], ub=words),
        LinearConstraint(np.hstack([-problem.counts.T, np.repeat(np.eye(concepts), levels, axis=1)]), ub=0),
        *(LinearConstraint(clash, ub=1) for clash in clashes),
    ]
    costs = -np.r_[problem.bonus, problem.weights.ravel()]
    return -milp(costs, constraints=constraints, integrality=1, bounds=Bounds(0, 1), options={"mip_rel_gap": 0}).fun


@pytest.mark.parametrize("levels", [1, 3])
def test_the_search_matches_an_exact_integer_program(levels):
    ratios = []
    for seed in range(15):
        problem = random_problem(seed, levels)
        best, chosen = optimum(problem, 55), search(problem, 55, None, 40)
        assert problem.lengths[chosen].sum() <= 55
        assert problem.conflicts[np.ix_(chosen, chosen)].sum() == len(chosen)
        assert worth(problem, search(problem, 55, None, 5000)) == pytest.approx(best, rel=1e-5)
        ratios.append(worth(problem, chosen) / best)
    assert min(ratios) > 0.97 and np.mean(ratios) > 0.995


def test_a_number_of_sentences_is_met_exactly():
    assert [len(set(search(random_problem(0, 2), None, n, 10))) for n in (1, 2, 5)] == [1, 2, 5]
