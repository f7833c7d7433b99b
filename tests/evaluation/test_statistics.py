"""Intervals, paired differences, ratings and the parts of HTML reports."""

import json

import numpy as np
import pytest
from logikato.evaluation.ratings import Outcome, fit_ratings
from logikato.evaluation.report import html as html_report
from logikato.evaluation.statistics import (
    Estimate,
    difference,
    estimate,
    json_ready,
    spread,
    verdict,
)
from scipy import stats

SHARE = (0.0, 1.0)


@pytest.mark.parametrize(("wins", "deals"), [(3, 10), (60, 100), (990, 1000)])
def test_wins_and_losses_get_jeffreys_interval(wins, deals):
    mean, low, high = estimate(np.arange(deals) < wins, SHARE)
    expected = stats.beta(wins + 0.5, deals - wins + 0.5).interval(0.95)
    assert mean == wins / deals
    assert (low, high) == pytest.approx(expected, abs=0.03 * (high - low))


def test_unbounded_values_get_about_students_interval():
    values = np.random.default_rng(0).normal(size=3000)
    _, low, high = estimate(values)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (low, high) == pytest.approx(expected, abs=0.05 * (high - low))


def test_winning_every_deal_is_not_certainty():
    mean, low, high = estimate(np.ones(20), SHARE)
    assert mean == high == 1 and 0.8 < low < 0.95


def test_intervals_cover_the_truth_when_a_deals_games_are_correlated():
    random = np.random.default_rng(1)
    scores = random.binomial(4, random.beta(0.7, 0.3, (1000, 40))) / 4
    covered = [low <= 0.7 <= high for _, low, high in (estimate(row, SHARE) for row in scores)]
    assert 0.93 <= np.mean(covered) <= 0.97


def test_pairing_sees_a_gap_that_the_deals_would_drown():
    luck = np.random.default_rng(0).uniform(0, 0.9, 400)
    assert estimate(luck + 0.02, SHARE).low < estimate(luck, SHARE).high
    assert difference(luck + 0.02, luck, SHARE)["verdict"] == "ahead"
    assert difference(luck[:3] + 0.02, luck[:3])["verdict"] == "too few deals"


@pytest.mark.parametrize(
    ("low", "high", "word"),
    [
        (0.001, 0.1, "ahead"),
        (0, 0.1, "no worse"),
        (-0.02, 0.1, "undecided"),
        (-0.1, -0.01, "behind"),
    ],
)
def test_verdicts(low, high, word):
    assert verdict(Estimate((low + high) / 2, low, high)) == word


def test_spread_across_runs():
    result = json.loads(json.dumps(json_ready(spread([0.5, 0.6, 0.7]))))
    assert result["deviation"] == pytest.approx(0.1)
    assert result["mean"] == pytest.approx({"mean": 0.6, "low": 0.3516, "high": 0.8484}, abs=1e-4)


def test_ratings_recover_true_strengths_from_tables_of_any_size():
    random, truth = np.random.default_rng(0), {"a": 0, "b": 150, "c": -100, "d": 400}
    outcomes = []
    for game in range(6000):
        table = random.choice(list(truth), random.integers(2, 5)).tolist()
        odds = np.array([10 ** (truth[name] / 400) for name in table])
        outcomes.append(Outcome(game // 20, table, random.multinomial(1, odds / odds.sum())))
    ratings = fit_ratings(outcomes, "a", resamples=200)
    assert ratings["a"] == (0, 0, 0)
    for name in "bcd":
        assert ratings[name].mean == pytest.approx(truth[name], abs=30)
        assert 20 < ratings[name].high - ratings[name].low < 90


def test_ratings_resample_clusters_not_games():
    def width(cluster_of):
        games = [Outcome(cluster_of(n), "ab", (n // 40 % 2, 1 - n // 40 % 2)) for n in range(400)]
        rating = fit_ratings(games, "a", resamples=200)["b"]
        return rating.high - rating.low

    assert width(lambda n: n // 40) > 4 * width(lambda n: n)


def test_the_unbeaten_get_a_finite_rating_and_the_unlinked_none():
    games = [Outcome(n, "ab", (0, 1)) for n in range(50)] + [Outcome(0, "cd", (1, 0))]
    ratings = fit_ratings(games, "a", resamples=100)
    assert set(ratings) == {"a", "b"}
    assert 300 < ratings["b"].low < ratings["b"].mean < ratings["b"].high < 3000
    assert fit_ratings([], "a") == {}


def test_users_text_stays_text_in_a_report():
    name = '<script>"$\\frac$'
    figure = html_report.interval_plot(
        {key: {name: Estimate(1, 0, 2)} for key in (name, "_b")}, "x"
    )
    parts = [html_report.table(name, [name], [[name]]), html_report.picture(figure, name), name]
    page = html_report.page(name, parts)
    assert "<script" not in page and page.count("&lt;script&gt;&#34;") == 7
    assert len(figure.legends[0].texts) == 2
