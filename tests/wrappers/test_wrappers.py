"""Opponents, seats, features, shaping, and the ways in for algorithms without masks."""

import gymnasium
import logikato
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from logikato import IllegalActionError, LogikatoError
from logikato.training.vec_env import SingleSeatVecEnv
from logikato.wrappers import ActionFeatures, BestLegalAction, FlatObservation, ShapedReward
from variants import CONFIGS, any_legal

every_config = pytest.mark.parametrize("config", CONFIGS)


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
        ({"opponent": None}, "gives no agent"),
        ({"seat": 2}, "seat=2 is not 'rotate' or 0 to 1"),
        ({"on_illegal": "forfit"}, "'forfit'; the nearest is 'forfeit'"),
        ({"illegal_penalty": -1}, "0 or more"),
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


@every_config
def test_action_features_describe_exactly_the_legal_actions(config):
    env = ActionFeatures(make(config))
    for seen, *_ in episode(env, 0):
        assert env.observation_space.contains(seen)
        assert np.array_equal(seen["action_features"].any(axis=1), seen["action_mask"])


@every_config
def test_shaping_adds_only_the_first_potential_to_a_return(config):
    env = ShapedReward(make(config), weight=2.0, gamma=0.9)
    (first, *_), *steps = episode(env, 0)
    added = [reward - info["game_reward"] for _, reward, info in steps]
    potential = ActionFeatures(env).features.potentials(first["observation"][None])[0]
    assert np.dot(added, 0.9 ** np.arange(len(added))) == pytest.approx(-2 * potential, abs=1e-9)


def test_the_vec_env_shapes_like_the_wrapper_and_reports_the_games_own_return():
    single, many = (
        ShapedReward(make("logofix-solo")),
        SingleSeatVecEnv("logofix-solo", 1, shaping=1),
    )
    many.seed(3)
    many.reset()
    for seed in (3, None):
        (seen, _), over, own = single.reset(seed=seed), False, 0.0
        while not over:
            action = seen["action_mask"].argmax()
            seen, reward, over, _, info = single.step(action)
            _, rewards, _, infos = many.step([action])
            own += info["game_reward"]
            assert rewards[0] == pytest.approx(reward, abs=1e-6) and reward != info["game_reward"]
        assert infos[0]["episode"]["r"] == own


@every_config
def test_scores_on_flat_observations_play_the_best_legal_action(config):
    env, twin = FlatObservation(BestLegalAction(make(config))), make(config)
    env.action_space.seed(0)
    (flat, _), (seen, _), over = env.reset(seed=0), twin.reset(seed=0), False
    while not over:
        assert env.observation_space.contains(flat)
        assert np.array_equal(flat[-len(seen["action_mask"]) :], seen["action_mask"])
        scores = env.action_space.sample()
        flat, _, over, _, _ = env.step(scores)
        seen = twin.step(np.where(seen["action_mask"], scores, -2).argmax())[0]


@pytest.mark.filterwarnings("error", "ignore:.*different from the unwrapped")
@pytest.mark.parametrize("wrap", [ActionFeatures, BestLegalAction, FlatObservation, ShapedReward])
def test_wrapped_envs_pass_gymnasiums_checker(wrap):
    check_env(wrap(make("logofix-duel", on_illegal="random")), skip_render_check=True)


@every_config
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
    env, single = logikato.make("logofix-solo", **options), make("logofix-solo", **options)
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
