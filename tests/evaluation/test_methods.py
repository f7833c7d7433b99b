"""Methods: their intervals."""

import numpy as np
import pytest
from logikato.evaluation.methods import (
    improvement,
    interquartile_mean,
    matrix,
    method_difference,
    spread,
)
from logikato.evaluation.statistics import Estimate, estimate
from scipy import stats


@pytest.mark.parametrize(("by_seed", "by_deal"), [(1, 0), (0, 3)])
def test_a_method_difference_covers_the_truth(by_seed, by_deal, monkeypatch):
    monkeypatch.setattr("logikato.evaluation.statistics.RESAMPLES", 400)
    random = np.random.default_rng(0)
    covered = []
    for _ in range(300):
        seeds = by_seed * random.normal(size=(2, 3, 1))
        deals = by_deal * random.normal(size=(2, 1, 30))
        first, second = seeds + deals + random.normal(size=(2, 3, 30))
        gap = method_difference(first + 1, second, None)["difference"]
        covered.append(gap.low <= 1 <= gap.high)
    assert 0.92 <= np.mean(covered) <= 0.99


def test_without_the_luck_of_deals_the_intervals_are_students_and_welchs():
    first = [0.9, 0.5, 0.8]
    second = [0.1, 0.15, 0.3, 0.2]
    students = stats.ttest_1samp(first, 0).confidence_interval()
    assert spread(first)["mean"][1:] == pytest.approx(students)
    assert spread(first, (0, 1))["mean"].high == 1 < students.high
    # Of three runs none is trimmed, and the interval must still leave their range.
    iqm = interquartile_mean({"config": dict(zip("abc", first, strict=True))})
    assert iqm[1:] == pytest.approx(students, abs=0.02)
    gap = method_difference(np.tile(first, (30, 1)).T, np.tile(second, (30, 1)).T, None)
    welchs = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert gap["difference"][1:] == pytest.approx(welchs)


def test_an_interquartile_mean_of_two_unlike_configs_covers_the_truth(monkeypatch):
    monkeypatch.setattr("logikato.evaluation.methods.RESAMPLES", 100)
    random = np.random.default_rng(0)
    steady = random.normal(0.3, 0.02, (300, 3))
    skewed = stats.norm.cdf(random.normal(0.9, 0.45, (300, 3)))
    truth = stats.trim_mean([steady, skewed], 0.25, axis=None)
    figures = [
        interquartile_mean(
            {"a": dict(zip("rst", a, strict=True)), "b": dict(zip("uvw", b, strict=True))}
        )
        for a, b in zip(steady, skewed, strict=True)
    ]
    assert np.mean([low <= truth <= high for _, low, high in figures]) >= 0.92


def test_runs_that_agree_keep_the_luck_of_the_deals_that_they_share():
    run = Estimate(0.5, 0.4, 0.6)
    assert spread([run, run, run])["mean"] == pytest.approx(run)
    assert interquartile_mean({"config": dict.fromkeys("abc", run)}) == pytest.approx(run)
    always = method_difference(np.ones((3, 20)), np.zeros((3, 20)), (0, 1))["difference"]
    assert 0.6 < always.low < 0.9


def test_a_figure_that_cannot_carry_an_interval_says_why():
    one_run = {"config": {"a": 0.5}}
    three_runs = {"config": {"b": 0.1, "c": 0.2, "d": 0.4}}
    figures = [interquartile_mean(one_run), *improvement(one_run, three_runs).values()]
    assert {figure.reason for figure in figures} == {"needs 2 runs"}
    assert spread([0.5, 0.5])["mean"].reason == "too little variation"
    assert spread([estimate([1, 2]), estimate([3, 4])])["mean"].reason == "needs 30 deals"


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
    assert interquartile_mean(apart) == (0.5, None, None)
    opposed = {"a": {"r": 0, "s": 1, "t": 3}, "b": {"r": 0, "s": -1, "t": -3}}
    assert interquartile_mean(opposed) == (0, None, None)
    sure = improvement({"a": {"r": 2, "s": 3}}, {"a": {"t": 0, "u": 1}})
    assert sure["probability_of_improvement"].low < 0.5
