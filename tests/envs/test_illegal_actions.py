"""What an illegal action does in each mode, and what becomes of a learner without masks."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.training import SingleSeatVecEnv
from logikato.wrappers import ActionFeatures, ShapedReward, TurnBasedParallelEnv
from variants import KINDS, any_legal

SOLO = logikato.env_id("logofix-solo")


@pytest.mark.parametrize("config", [*KINDS, "unikato-boxed", "logofix-duel", "logofix-together"])
def test_raise_leaves_the_game_unchanged_and_names_a_rule(config):
    env, luck = logikato.make(config), np.random.default_rng(0)
    env.reset(seed=0)
    for step in range(5):
        if env.terminations[env.agent_selection]:
            break
        before, seen = env.state(), env.last()[0]
        for action in np.flatnonzero(seen["action_mask"] == 0)[step::5]:
            with pytest.raises(IllegalActionError, match=r"\(rule ([UL]\d+|number)\)"):
                env.step(action)
        for action in (-1, len(seen["action_mask"]), 2**70, 1.5, "0", None, [0], np.zeros(2, int)):
            with pytest.raises(IllegalActionError, match="an action is a whole number from 0 to"):
                env.step(action)
        assert np.array_equal(env.state(), before)
        action = any_legal(seen, luck)
        assert env.action_for(env.describe(action)) == action
        env.step((np.uint16, np.int32, np.array, int, np.int64)[step](action))


@pytest.mark.parametrize(
    "config, rewards",
    [
        ("unikato-match", [-1, 1]),
        ("unikato-3p", [-1, 0.5, 0.5]),
        ("logofix-duel", [-1, 1]),
        ("logofix-together", [-1, 0.5, 0.5]),
        ("logofix-solo", [-24]),
        ("logofix-intro", [0, 0, 0]),
    ],
)
def test_a_forfeit_pays_the_worst_outcome_and_warns_once(config, rewards, recwarn):
    env = logikato.make(config, on_illegal="forfeit")
    single = ShapedReward(ActionFeatures(gymnasium.make(logikato.env_id(config), seat=0)))
    for seed in range(2):
        env.reset(seed=seed)
        env.step(-1)
        assert list(env.rewards.values()) == rewards
        single.reset(seed=seed)
        _, _, over, truncated, info = single.step(-1)
        assert over and info["illegal_action"] and not truncated
        assert info["game_reward"] == rewards[0]
    assert len([each for each in recwarn if "forfeited" in str(each.message)]) == 2


def test_random_replaces_an_illegal_action_alike_everywhere_and_charges_for_it():
    options = {"on_illegal": "random", "illegal_penalty": 0.25}
    env, single = logikato.make("logofix-solo", **options), gymnasium.make(SOLO, **options)
    env.reset(seed=0)
    single.reset(seed=0)
    over, total, steps = False, 0.0, 0
    while not over:
        env.step(0)
        seen, reward, over, _, info = single.step(0)
        assert np.array_equal(seen["observation"], env.last()[0]["observation"])
        assert info["illegal_action"] and reward == env.last()[1]
        total, steps = total + reward, steps + 1
    assert total == -env.view("player_0")["red_chips"][0] - 0.25 * steps


def test_in_a_vector_env_only_the_offender_forfeits():
    env = gymnasium.make_vec("logikato/Unikato-v0", 3)
    actions = env.reset(seed=0)[0]["action_mask"].argmax(axis=1)
    actions[1] = 10**6
    with pytest.warns(UserWarning, match="in game 1"):
        _, rewards, over, _, infos = env.step(actions)
    assert rewards.tolist() == [0, -1, 0]
    assert over.tolist() == infos["illegal_action"].tolist() == [False, True, False]


@pytest.mark.parametrize("action", ["seven", 10**30, 2.5])
def test_the_warning_quotes_the_action_that_was_given(action):
    env = gymnasium.make(SOLO).unwrapped
    env.reset(seed=0)
    with pytest.warns(UserWarning, match=f"not {action!r}"):
        env.step(action)


def play_without_masks(env, steps):
    env.action_space.seed(0)
    env.reset(seed=0)
    for _ in range(steps):
        if np.ndim(over := env.step(env.action_space.sample())[2]) == 0 and over:
            env.reset()


@pytest.mark.filterwarnings("ignore:.*the game is forfeited")
@pytest.mark.parametrize(
    "name", [logikato.env_id("unikato", "aligned"), logikato.env_id("logofix-duel"), SOLO]
)
def test_a_learner_without_masks_is_stopped_unless_it_asks_to_forfeit(name):
    for make in gymnasium.make, lambda *given, **named: gymnasium.make_vec(*given, 8, **named):
        play_without_masks(make(name), 20)  # as an env checker does
        with pytest.raises(LogikatoError, match=r"MaskablePPO.*on_illegal='random'"):
            play_without_masks(make(name), 300)
        play_without_masks(make(name, on_illegal="forfeit"), 300)


@pytest.mark.filterwarnings("ignore:.*the game is forfeited")
def test_the_sb3_and_parallel_envs_stop_it_too():
    envs = SingleSeatVecEnv("unikato", 8)
    envs.reset()
    with pytest.raises(LogikatoError, match="most of them"):
        for _ in range(30):
            envs.step(envs.action_masks().argmin(axis=1))
    env = TurnBasedParallelEnv("unikato")
    with pytest.raises(LogikatoError, match="most of them"):
        for _ in range(70):
            env.reset()
            env.step({"player_0": 412})


@pytest.mark.filterwarnings("ignore:.*the game is forfeited")
def test_a_learner_that_finishes_most_games_goes_on():
    env = gymnasium.make(SOLO)
    forfeits = 0
    for game in range(210):
        mask = env.reset(seed=game)[1]["action_mask"]
        forfeits += env.step(mask.argmax() if game % 3 else mask.argmin())[4]["illegal_action"]
    assert forfeits == 70
