"""The agent `hider` hides where its asker really does worst."""

import copy
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from logikato import LogikatoError, make_agent
from logikato.encoding import Position, load_game
from logikato.evaluation.matches import evaluation_seeds, play_deals
from logikato.games.logofix import regret
from variants import noes_by_place

DUEL = load_game("logofix-duel")


def worst_places(game, seed, asker):
    noes = noes_by_place(game, seed, make_agent(asker, game))
    assert noes.min() < noes.max()
    return np.flatnonzero(noes == noes.max())


class StatesOptimalPlaysHalving:
    def __init__(self, config, seed):
        self.probabilities = make_agent("optimal", config, seed).probabilities
        self.act = make_agent("halving", config, seed).act


class PlaysTheLikeliestOfMinimax:
    def __init__(self, config, seed):
        self.probabilities = make_agent("minimax", config, seed).probabilities

    def act(self, observation):
        return self.probabilities(observation).argmax()


@pytest.mark.parametrize(
    ("config", "asker"),
    [
        ("logofix", "greedy"),
        ("logofix-duel", "halving"),
        ("logofix-duel", StatesOptimalPlaysHalving),
        ("logofix-duel", PlaysTheLikeliestOfMinimax),
    ],
)
def test_it_picks_a_place_that_is_worst_for_its_asker(config, asker):
    game = load_game(config)
    for seed in range(2):
        place = make_agent("hider", game, seed, asker=asker).act(Position(game, seed).observe(0))
        assert place in worst_places(game, seed, asker)


def test_against_a_sampling_asker_it_goes_by_expected_noes():
    observation = Position(DUEL, 0).observe(0)
    places = make_agent("hider,asker=minimax", DUEL).probabilities(observation) > 0
    assert places[make_agent("minimax", DUEL).probabilities(observation) > 1e-6].all()


def test_it_makes_the_best_of_a_narrower_mask():
    position, hider = Position(DUEL, 0), make_agent("hider", DUEL, 0)
    noes = noes_by_place(DUEL, 0, make_agent("greedy", DUEL))
    observation = position.observe(0)
    observation["action_mask"][:25] = noes < noes.max()
    assert {noes[hider.act(observation)] for _ in range(5)} == {np.unique(noes)[-2]}

    position.play(0)
    observation = position.observe(1)
    observation["action_mask"][hider.act(observation)] = 0
    yeses = DUEL.catalogue.ruling[position.states["stones"][0, :25]].sum(axis=0)
    allowed = np.flatnonzero(observation["action_mask"])
    assert hider.act(observation) == allowed[yeses[allowed - 50].argmax()]


def bottom_row_only(view, move):
    return move["move"] != "hide" or move["position"] >= 20


def test_under_a_house_rule_it_keeps_to_the_rule_and_regret_is_unknown():
    game = load_game("logofix-duel", rounds=1, house_rule=f"{__name__}:bottom_row_only")
    noes = noes_by_place(DUEL, 0, make_agent("greedy", DUEL))
    place = make_agent("hider", game, 0).act(Position(game, 0).observe(0))
    assert place >= 20 and noes[place] == noes[20:].max()
    names = ["greedy", "greedy"]
    record = next(play_deals(game, names, evaluation_seeds(1)).records(game, names))
    with pytest.raises(LogikatoError, match="house rule"):
        regret.question_regrets(record, game)


class BoundToAThread:
    """Asks as `greedy`, and fails if another thread has reset it in the middle of a game."""

    def __init__(self, config, seed):
        self.greedy = make_agent("greedy", config, seed)

    def reset(self, seed):
        self.thread = threading.get_ident()

    def act(self, observation):
        action = self.greedy.act(observation)
        assert self.thread == threading.get_ident()
        return action


def test_threads_share_a_hider_whose_asker_has_a_memory():
    hider = copy.deepcopy(make_agent("hider", DUEL, 0, asker=f"{__name__}:BoundToAThread"))
    with ThreadPoolExecutor(4) as pool:
        places = list(pool.map(lambda seed: hider.act(Position(DUEL, seed).observe(0)), range(4)))
    for seed, place in enumerate(places):
        assert place in worst_places(DUEL, seed, "greedy")
