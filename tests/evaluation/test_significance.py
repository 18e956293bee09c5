from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gistgraph.errors import InputError
from gistgraph.evaluation.significance import bootstrap_interval, paired_p_value


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=9))
def test_p_value_matches_exact_enumeration_ties_included(pairs):
    differences = [a - b for a, b in pairs]
    sums = [np.dot(signs, differences) for signs in product([-1, 1], repeat=len(pairs))]
    exact = np.mean(np.abs(sums) >= abs(sum(differences)))
    assert paired_p_value(*(np.array(pairs).T / 10)) == pytest.approx(exact, abs=0.007)


def test_interval_of_many_values_is_the_normal_one():
    values = np.random.default_rng(1).normal(40, 5, 2000)
    margin = 1.96 * values.std() / np.sqrt(len(values))
    expected = (values.mean() - margin, values.mean() + margin)
    assert bootstrap_interval(values, resamples=4000) == pytest.approx(expected, abs=margin / 12)


def test_the_seed_decides_the_result():
    a, b = np.random.default_rng(2).random((2, 30))
    assert bootstrap_interval(a) == bootstrap_interval(a) != bootstrap_interval(a, seed=1)
    assert paired_p_value(a, b) == paired_p_value(b, a) != paired_p_value(a, b, seed=1)


@pytest.mark.parametrize(("a", "b"), [([], []), ([1], [1, 2]), ([np.nan], [1])])
def test_scores_that_do_not_pair_are_refused(a, b):
    with pytest.raises(InputError):
        paired_p_value(a, b)
