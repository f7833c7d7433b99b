"""`reset(options={"position": view})` on every front."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato.encoding import Position
from logikato.errors import IllegalPositionError
from logikato.wrappers import TurnBasedParallelEnv

PUZZLE = {"seat": 1, "table": [{"tile": 0, "x": 0, "y": 0}], "rack": [1], "pool": [40]}
STONES = {"stones": Position("logofix-solo", 0).view()["stones"], "remaining": [3, 4]}
WINNING = {"move": "place", "tile": 1, "x": 1, "y": 0}
BAD = {"position": PUZZLE | {"rack": [0]}}


def expected(config, view, encoding):
    env = logikato.make(config, encoding=encoding)
    env.reset(seed=0, options={"position": view})
    return env.last()[0]


@pytest.mark.parametrize("encoding", ["packed", "aligned"])
def test_an_aec_env_goes_on_from_a_puzzle_and_a_bad_one_changes_nothing(encoding):
    env = logikato.make("unikato", encoding=encoding)
    env.reset(seed=0, options={"position": PUZZLE})
    with pytest.raises(IllegalPositionError, match="U1"):
        env.reset(options=BAD)
    assert env.agent_selection == "player_1" and env.unwrapped.view("player_1")["rack"] == [1]
    env.step(env.unwrapped.action_for(WINNING))
    assert env.rewards == {"player_0": -1, "player_1": 1}
    env.reset(seed=0)
    assert len(env.unwrapped.view("player_1")["rack"]) == 10


def test_a_parallel_env_goes_on_from_a_puzzle():
    seen, _ = TurnBasedParallelEnv("unikato").reset(seed=0, options={"position": PUZZLE})
    wanted = expected("unikato", PUZZLE, "packed")
    assert np.array_equal(seen["player_1"]["observation"], wanted["observation"])


@pytest.mark.parametrize(("config", "view"), [("unikato", PUZZLE), ("logofix-duel", STONES)])
@pytest.mark.parametrize("encoding", ["packed", "aligned"])
def test_the_learner_sits_where_the_puzzle_says(config, view, encoding):
    wanted, options = expected(config, view, encoding)["observation"], {"position": view}
    name = logikato.env_id(config, encoding)
    for env in gymnasium.make(name), gymnasium.make_vec(name, 3):
        seen, info = env.reset(seed=0, options=options)
        assert ((seen["observation"] if encoding == "packed" else seen) == wanted).all()
        assert np.all(info["seat"] == 1)


def test_an_sb3_env_goes_on_from_a_puzzle():
    pytest.importorskip("sb3_contrib")
    from logikato.training.vec_env import SingleSeatVecEnv

    env = SingleSeatVecEnv("unikato", 2)
    env.set_options({"position": PUZZLE})
    env.reset()
    _, rewards, done, _ = env.step(np.full(2, Position.from_view(PUZZLE).action_for(WINNING)))
    assert done.all() and rewards.tolist() == [1, 1]
    env.set_options(BAD)
    with pytest.raises(IllegalPositionError, match="U1"):
        env.reset()
