"""The duel's equilibrium against brute force, and exploitability against plain play."""

from functools import cache

import numpy as np
import pytest
from logikato import make_agent
from logikato.agents import make_team
from logikato.encoding import Position, load_game
from logikato.evaluation import evaluate, evaluation_seeds
from logikato.evaluation.report.tables import evaluation_tables
from logikato.games.logofix.measures import question_tree
from logikato.games.logofix.regret import play_everywhere
from logikato.games.logofix.solvers.minimax import equilibrium
from logikato.games.logofix.solvers.replies import Replies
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
    for _ in range(80):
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
        noes, tree = Replies(splits, stones, 1 << 30).best(hiding)
        assert noes == pytest.approx((trees @ hiding[:size]).min()) == tree.noes @ hiding
    assert cut_short > 10


def exploitability(*agents, deals=3):
    return list(evaluate(DUEL, agents, deals)["exploitability"].values())


class OnlyActs:
    def __init__(self, name):
        self._agent = make_agent(name, DUEL, 0)
        self.act, self.act_batch = self._agent.act, self._agent.act_batch


def test_minimax_cannot_be_exploited_and_plays_as_it_says():
    exact, sampled = exploitability("minimax", OnlyActs("minimax"))
    assert exact["exact"] and exact["total"].high < 1e-6 and 1.6 < exact["worst_place"].mean < 1.9
    assert sampled["sampled"] == ["asking", "hiding"] and not sampled["exact"]
    assert sampled["total"].mean.bounds[0] < 0.15 < sampled["total"].mean.bounds[1] < 0.7


def test_a_deterministic_agent_is_measured_exactly_by_what_it_plays():
    result = evaluate(DUEL, ["baseline-1", OnlyActs("baseline-1"), OnlyActs("optimal")], 3)
    stated, played, optimal = result["exploitability"].values()
    assert stated == played and stated["exact"]
    assert stated["worst_place"] == result["regret"]["baseline-1"]["worst_hiding_place"]
    assert stated["hiding"].mean >= stated["minimax_value"].mean - 1
    assert optimal["sampled"] == ["hiding"]
    assert "hiding sampled" in str(list(evaluation_tables(result))[-1].rows)


def test_a_uniform_hider_gives_away_the_gap_to_the_optimum():
    result = evaluate(DUEL, ["greedy", "random"], 2)
    greedy, random = result["exploitability"].values()
    gap = greedy["minimax_value"].mean - result["regret"]["greedy"]["optimum"].mean
    assert greedy["exact"] and greedy["hiding"].mean == pytest.approx(gap) == random["hiding"].mean
    assert random["sampled"] == ["asking"]


def test_a_sampled_tree_agrees_with_the_whole_one_and_with_play():
    team, seeds = make_team("minimax", DUEL, 0), evaluation_seeds(1)
    played = play_everywhere(DUEL, team, "minimax", seeds.repeat(60))
    (exact,) = question_tree.expected_noes(DUEL, team, played.states[:1])
    assert played.noes.mean(axis=0) == pytest.approx(exact, abs=0.35)
    sampled = question_tree.expected_noes(DUEL, team, played.states, trees=4)
    assert sampled.mean(axis=0) == pytest.approx(exact, abs=0.2) and sampled.std(axis=0).any()


def test_unusable_probabilities_give_way_to_play():
    agent = OnlyActs("baseline-1")
    agent.probabilities = lambda observation: observation["action_mask"]
    with pytest.warns(UserWarning, match="no distribution"):
        broken, sound = exploitability(agent, "baseline-1", deals=1)
    assert broken == sound


def test_hider_goes_by_expected_noes_and_minimax_takes_over_any_position():
    position = Position(DUEL, 0)
    places = make_agent("hider,asker=minimax", DUEL).probabilities(position.observe(0)) > 0
    assert places[make_agent("minimax", DUEL).probabilities(position.observe(0)) > 1e-6].all()
    position.play(0)
    position.play(make_agent("halving", DUEL).act(position.observe(1)))
    seen = position.observe(1)
    shares = make_agent("minimax", DUEL).probabilities(seen)
    assert shares @ seen["action_mask"] == pytest.approx(1) and np.count_nonzero(shares) < 13
