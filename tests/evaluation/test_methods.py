"""Methods: their intervals."""

import numpy as np
import pytest
from logikato.evaluation.methods import improvement, interquartile_mean, matrix, method_difference
from logikato.evaluation.statistics import spread
from scipy import stats


@pytest.mark.parametrize(("of_seeds", "of_deals"), [(1, 0), (0, 3), (0.3, 1)])
def test_a_method_difference_covers_the_truth(of_seeds, of_deals):
    random, covered = np.random.default_rng(0), 0
    for _ in range(400):
        first, second = (
            of_seeds * random.normal(size=(5, 1)) + of_deals * random.normal(size=30) + own
            for own in random.normal(size=(2, 5, 30))
        )
        gap = method_difference(first + 1, second, (-np.inf, np.inf))["difference"]
        covered += gap.low <= 1 <= gap.high
    assert 0.92 <= covered / 400 <= 0.98


def test_without_the_luck_of_deals_it_is_welchs_interval_within_the_range():
    first, second = np.array([0.9, 0.5, 0.8]), np.array([0.1, 0.15, 0.3, 0.2])
    gap = method_difference(*(np.tile(each[:, None], 20) for each in (first, second)), (0, 1))
    low, high = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert high > 1 and gap["difference"][1:] == pytest.approx((low, 1))
    assert spread([0.38, 0.49], (0, 1))["mean"][1:] == (0, 1)


def test_the_interquartile_mean_and_the_probability_of_improvement():
    first = {"a": {"r": 0, "s": 4, "t": 5, "u": 100}, "b": {"v": 1, "w": 2, "x": 3, "y": 6}}
    second = {"a": {"r": 4, "s": 50}, "b": {"t": 0}, "c": {"u": 1000}}
    mean = interquartile_mean(first)
    assert mean.low < mean.mean == 3.5 < mean.high
    figures = improvement(first, second)
    assert figures["probability_of_improvement"].mean == (3.5 / 8 + 1) / 2
    assert figures["iqm_difference"].mean == 3.5 - 18
    assert matrix(second, "ab") == [[4, 0], [50, None]]


def test_runs_are_resampled_within_their_config_and_as_a_whole():
    apart = {"a": dict.fromkeys("rst", 0), "b": dict.fromkeys("uvw", 1)}
    assert interquartile_mean(apart) == (0.5, 0.5, 0.5)
    opposed = {"a": {"r": 0, "s": 1, "t": 3}, "b": {"r": 0, "s": -1, "t": -3}}
    assert interquartile_mean(opposed) == (0, 0, 0)
    sure = improvement({"a": {"r": 2, "s": 3}}, {"a": {"t": 0, "u": 1}})
    assert sure["probability_of_improvement"].low < 0.5
