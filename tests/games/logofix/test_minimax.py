"""The duel's equilibrium against brute force."""

from functools import cache

import numpy as np
import pytest
from logikato import make_agent
from logikato.encoding import Position, load_game
from logikato.games.logofix.solvers.best_response import BestResponses
from logikato.games.logofix.solvers.minimax import equilibrium
from scipy.optimize import linprog

DUEL = load_game("logofix-duel")


def small_deal(luck, size):
    while True:
        table = luck.random((luck.integers(3, 9), size)) < luck.choice([0.2, 0.4, 0.6, 0.8])
        if len({tuple(column) for column in table.T}) == size:
            return (table @ (1 << np.arange(size))).astype(np.int32)


def every_tree(splits, size):
    """A row of noes per place for each way to ask."""

    @cache
    def trees(stones):
        places = [place for place in range(size) if stones >> place & 1]
        yeses = {1 << p for p in places} if len(places) == 2 else {stones & s for s in splits}
        return {
            tuple(one[p] + other[p] + ((stones & ~yes) >> p & 1) for p in range(size))
            for yes in yeses - {0, stones}
            for one in trees(yes)
            for other in trees(stones & ~yes)
        } or {(0,) * size}

    splits = splits.tolist()
    return np.array(list(trees((1 << size) - 1)))


def noes_of(found, stones, place):
    if stones.bit_count() == 1:
        return 0
    yeses, shares = found.questions(stones)
    after = [
        noes_of(found, yes, place) if yes >> place & 1 else 1 + noes_of(found, stones & ~yes, place)
        for yes in yeses.tolist()
    ]
    return shares @ after / shares.sum()


def test_small_deals_equal_brute_force_or_lie_within_their_bounds():
    luck, cut_short = np.random.default_rng(0), 0
    for _ in range(40):
        splits = small_deal(luck, size := int(luck.integers(2, 9)))
        stones, trees = (1 << size) - 1, every_tree(splits, size)
        value = -1 / linprog(-np.ones(len(trees)), trees.T + 1, np.ones(size)).fun - 1
        for work in (0, 3000, 1 << 30):
            found = equilibrium(splits, stones, work)
            worst = max(noes_of(found, stones, place) for place in range(size))
            assert worst == pytest.approx(found.worst) and found.hiding.sum() == pytest.approx(1)
            assert found.guarantee - 1e-9 <= (trees @ found.hiding[:size]).min() <= value + 1e-9
            cut_short += found.worst > found.guarantee + 1e-6
        assert found.value_bounds == pytest.approx((value, value)) == (worst, worst)
        hiding = np.pad(luck.dirichlet([0.3] * size), (0, 25 - size))
        noes, tree = BestResponses(splits, stones, 1 << 30).to(hiding)
        assert noes == pytest.approx((trees @ hiding[:size]).min()) == tree.noes @ hiding
    assert cut_short > 5


def test_minimax_takes_over_a_position_that_it_would_not_have_reached():
    position = Position(DUEL, 0)
    position.play(0)
    position.play(make_agent("halving", DUEL).act(position.observe(1)))
    observation = position.observe(1)
    shares = make_agent("minimax", DUEL).probabilities(observation)
    assert shares @ observation["action_mask"] == pytest.approx(1)
    assert np.count_nonzero(shares) < 13
