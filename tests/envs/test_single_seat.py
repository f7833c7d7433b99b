"""The learner's seat, and the opponents in the others."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.engine import SeatBatch
from logikato.training import SingleSeatVecEnv
from variants import any_legal, same


def make(config, **options):
    return gymnasium.make(logikato.env_id(config), **{"on_illegal": "raise"} | options)


def episode(env, seed):
    """(observation, reward, info) after the reset and after each random step."""
    (seen, info), luck, over = env.reset(seed=seed), np.random.default_rng(seed), False
    steps = [(seen, 0.0, info)]
    while not over:
        seen, reward, over, _, info = env.step(any_legal(info, luck))
        steps.append((seen, reward, info))
    return steps


class Diarist:
    """Has no `act_batch`, and notes in one diary which copy of it played which seat."""

    diary: list = []  # noqa: RUF012

    def __init__(self, label="a"):
        self.label = label

    def act(self, observation):
        self.diary.append((self.label, id(self), int(observation["observation"][0])))
        return int(observation["action_mask"].argmax())


@pytest.fixture
def diary():
    Diarist.diary.clear()
    return Diarist.diary


def test_an_opponent_object_is_copied_for_each_other_seat(diary):
    episode(make("logofix", opponent=Diarist(), seat=2), 0)
    assert sorted(seat for *_, seat in set(diary)) == [0, 1, 3]
    assert len({copy for _, copy, _ in diary}) == 3


def test_each_game_draws_one_opponent_from_a_list(diary):
    env, drawn = make("logofix", opponent=[Diarist("a"), Diarist("b")]), []
    for seed in range(12):
        episode(env, seed)
        drawn.append("".join({label for label, *_ in diary}))
        diary.clear()
    assert set(drawn) == {"a", "b"}


def test_a_named_opponent_is_the_one_that_plays():
    def mean_return(opponent):
        env = make("logofix-duel", opponent=opponent, rounds=1)
        return np.mean([episode(env, seed)[-1][1] for seed in range(60)])

    assert mean_return("optimal") < -0.5 < mean_return("random")


def test_an_opponent_that_cheats_is_named_as_the_culprit():
    class Cheat:
        def act(self, observation):
            return int(observation["action_mask"].argmin())

    with pytest.raises(LogikatoError, match="the opponent chose an illegal action"):
        make("unikato", opponent=Cheat(), seat=1).reset(seed=0)


def test_the_seat_rotates_unless_it_is_fixed():
    for seat, expected in (("rotate", [1, 2, 0, 1]), (2, [2] * 4)):
        env = make("unikato-3p", seat=seat)
        assert [env.reset(seed=s)[1]["seat"] for s in (1, None, None, None)] == expected
        assert env.unwrapped.view()["seat"] == expected[-1]


def test_skipping_forced_moves_leaves_only_choices():
    def fewest_options(**options):
        steps = episode(make("unikato", **options), 0)[:-1]
        return min(info["action_mask"].sum() for *_, info in steps)

    assert fewest_options() == 1 and fewest_options(skip_forced=True) > 1


@pytest.mark.parametrize(
    "options, message",
    [
        ({"opponent": "gready"}, "'gready'; the nearest is 'greedy'"),
        ({"opponent": []}, "empty list"),
        ({"opponent": 5}, "gives no agent"),
        ({"seat": 2}, "seat=2 is not 'rotate' or 0 to 1"),
        ({"on_illegal": "forfit"}, "'forfit'; the nearest is 'forfeit'"),
        ({"illegal_penalty": -1}, "illegal_penalty=-1 is out of range"),
        ({"illegal_penalty": 0.5}, "illegal_penalty=0.5 has no effect"),
        ({"random_opening": (0.5, 0)}, "no effect without moves"),
        ({"random_opening": 0.5}, "random_opening=0.5"),
        ({"skip_forced": "maybe"}, "skip_forced='maybe'"),
        ({"oponent": "greedy"}, "'oponent'; the nearest is 'opponent'"),
        ({"shaping": 1.0}, "shaping is an option of training"),
        ({"rack": 5}, "'rack'; the nearest is 'rack_size'"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(LogikatoError, match=message):
        make("unikato", **options)
    with pytest.raises(LogikatoError, match=message):
        gymnasium.make_vec("logikato/Unikato-v0", 2, **options)


def test_calls_out_of_order_are_explained():
    env, single = logikato.make("logofix-solo"), make("logofix-solo").unwrapped
    for call in (env.last, env.state, lambda: env.step(0), lambda: single.step(0), single.view):
        with pytest.raises(LogikatoError, match=r"call reset\(\) first"):
            call()
    episode(single, 0)
    with pytest.raises(LogikatoError, match="the game is over"):
        single.step(0)
    for seed in (-1, 1.5, "1", True):
        with pytest.raises(LogikatoError, match="a seed is a whole number"):
            env.reset(seed=seed)


@pytest.mark.parametrize("config", ["unikato-3p", "logofix-vote"])
def test_compiled_opponents_play_alike_on_one_thread_or_two(config):
    options = {"opponent": ["random", "greedy"], "skip_forced": True}
    envs = [gymnasium.make_vec(logikato.env_id(config), 140, threads=n, **options) for n in (1, 2)]
    seen = [env.reset(seed=1)[0] for env in envs]
    for _ in range(40):
        steps = [env.step(seen[0]["action_mask"].argmax(axis=1)) for env in envs]
        seen = [step[0] for step in steps]
        assert same(*seen) and np.array_equal(steps[0][1], steps[1][1])


def test_the_vector_env_takes_a_seed_for_each_game():
    env = gymnasium.make_vec("logikato/Unikato-v0", 3, seat=0)
    counted = env.reset(seed=7)[0]["observation"]
    assert np.array_equal(env.reset(seed=[9, 8, 7])[0]["observation"], counted[::-1])
    assert np.array_equal(env.reset(seed=[None, 8, None])[0]["observation"][1], counted[1])
    with pytest.raises(LogikatoError, match="2 seeds for 3 games"):
        env.reset(seed=[1, 2])


def test_shares_decide_how_often_each_of_a_list_is_drawn(diary):
    batch = SeatBatch("unikato", 200, opponent=[Diarist("a"), Diarist("b")], seat=1)
    batch.shares = [1, 3]
    batch.reset(0)
    games = [label for label, _, _ in set(diary)]
    assert len(games) == 200 and 35 < games.count("a") < 65
    with pytest.raises(LogikatoError, match="no shares for 2 opponents"):
        batch.shares = [1]


def test_an_env_that_stands_in_for_its_config_passes_its_options_on():
    env = gymnasium.make("logikato/UnikatoAligned-v0", opponent="greedy", seat=1, skip_forced=True)
    envs = SingleSeatVecEnv(env, 2)
    envs.seed(0)
    assert envs.get_attr("opponent") == ["greedy"] * 2
    assert np.array_equal(envs.reset()[0], env.reset(seed=0)[0])
    assert SingleSeatVecEnv(env, 1, opponent="random").opponent == "random"
    assert SingleSeatVecEnv(env.unwrapped.config, 1).opponent == "random"
    env.unwrapped.set_opponent("hoarder")
    assert SeatBatch(env, 1).opponent == "hoarder"
