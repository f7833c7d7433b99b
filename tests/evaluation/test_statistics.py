"""Intervals, paired differences and ratings."""

import copy
import pickle

import numpy as np
import pytest
from logikato.evaluation.ratings import Outcome, fit_ratings
from logikato.evaluation.scores import Scores
from logikato.evaluation.statistics import Estimate, bracketed, difference, estimate, judged
from scipy import stats

SHARE = (0.0, 1.0)


@pytest.mark.parametrize(("wins", "deals"), [(3, 10), (60, 100), (990, 1000)])
def test_wins_and_losses_get_jeffreys_interval(wins, deals):
    mean, low, high = estimate(np.arange(deals) < wins, SHARE)
    expected = stats.beta(wins + 0.5, deals - wins + 0.5).interval(0.95)
    assert mean == wins / deals
    assert (low, high) == pytest.approx(expected, abs=0.03 * (high - low))


def test_unbounded_values_get_about_students_interval():
    values = np.random.default_rng(0).normal(size=300)
    _, low, high = estimate(values)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (low, high) == pytest.approx(expected, abs=0.05 * (high - low))


def test_winning_every_deal_is_not_certainty():
    mean, low, high = estimate(np.ones(20), SHARE)
    assert mean == high == 1 and 0.8 < low < 0.95


@pytest.mark.parametrize(("wins", "deals"), [(1, 1), (1, 3), (5, 7)])
def test_a_few_deals_get_clopper_and_pearsons_interval(wins, deals):
    _, low, high = estimate(np.arange(deals) < wins, SHARE)
    expected = stats.binomtest(wins, deals).proportion_ci(method="exact")
    assert (low, high) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (np.arange(29), "needs 30 deals"),
        (np.ones(100), "too little variation"),
        (np.arange(100) < 4, "too little variation"),
        (np.arange(100) * 1e-12, "too little variation"),
    ],
)
def test_values_that_cannot_carry_an_interval_get_none_and_a_reason(values, reason):
    figure = estimate(values)
    assert figure == (np.mean(values), None, None)
    assert str(figure) == f"{np.mean(values):.3f} [{reason}]"
    kept = [copy.deepcopy(figure), pickle.loads(pickle.dumps(figure)), figure.map(abs)]
    assert {other.reason for other in [*kept, bracketed(values, values + 1.0)]} == {reason}
    assert difference(values, np.zeros(len(values)))["verdict"] == "undecided"


def test_intervals_cover_the_truth_when_a_deals_games_are_correlated():
    random = np.random.default_rng(1)
    deals = np.arange(20).repeat(4)
    wins = random.random((300, 80)) < random.beta(0.7, 0.3, (300, 20))[:, deals]
    figures = [Scores(row, deals, SHARE).estimate() for row in wins]
    assert 0.92 <= np.mean([low <= 0.7 <= high for _, low, high in figures]) <= 0.98


def test_more_games_of_the_same_groups_do_not_narrow_the_interval():
    values = np.random.default_rng(0).random(12)
    once = Scores(values, np.arange(12), SHARE).estimate()
    often = Scores(np.tile(values, 8), np.tile(np.arange(12), 8), SHARE).estimate()
    assert often == pytest.approx(once)


def test_each_game_counts_alike_however_large_its_group():
    assert Scores(np.array([1, 1, 1, 0]), list("aaab"), SHARE).estimate().mean == 0.75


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
    assert judged(Estimate((low + high) / 2, low, high), deals=10)["verdict"] == word


def test_ratings_recover_true_strengths_from_tables_of_any_size():
    random, truth = np.random.default_rng(0), {"a": 0, "b": 150, "c": -100, "d": 400}
    outcomes = []
    for game in range(3000):
        table = random.choice(list(truth), random.integers(2, 5)).tolist()
        odds = np.array([10 ** (truth[name] / 400) for name in table])
        outcomes.append(Outcome(game // 20, table, random.multinomial(1, odds / odds.sum())))
    ratings = fit_ratings(outcomes, "a")
    assert ratings["a"] == (0, None, None)
    for name in "bcd":
        assert ratings[name].mean == pytest.approx(truth[name], abs=40)
        assert 20 < ratings[name].high - ratings[name].low < 120


def test_ratings_resample_clusters_not_games():
    def width(cluster_of):
        games = [Outcome(cluster_of(n), "ab", (n // 40 % 2, 1 - n // 40 % 2)) for n in range(400)]
        rating = fit_ratings(games, "a")["b"]
        return rating.high - rating.low

    assert width(lambda n: n // 40) > 4 * width(lambda n: n)


def test_a_rating_on_few_groups_is_about_as_wide_as_students_interval():
    shares = np.linspace(0.4, 0.6, 8)
    games = [Outcome(deal, "ab", (1000 * (1 - won), 1000 * won)) for deal, won in enumerate(shares)]
    _, *ends = fit_ratings(games, "a")["b"]
    chances = 1 / (1 + 10 ** (-np.array(ends) / 400))
    assert chances == pytest.approx(stats.ttest_1samp(shares, 0).confidence_interval(), abs=0.01)


def test_the_unbeaten_get_a_finite_rating_and_the_unlinked_none():
    games = [Outcome(n, "ab", (0, 1)) for n in range(50)] + [Outcome(0, "cd", (1, 0))]
    ratings = fit_ratings(games, "a")
    assert set(ratings) == {"a", "b"}
    assert 300 < ratings["b"].low < ratings["b"].mean < ratings["b"].high < 3000
    assert list(fit_ratings([], "a")) == ["a"]
    assert fit_ratings(games[:7], "a")["b"].reason == "needs 8 deals"
