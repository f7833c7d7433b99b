"""Learning from every seat."""

import collections

import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.encoding import Position
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.training import (
    ActionScoringPolicy,
    SelfPlayCallback,
    SelfPlayEnv,
    SelfPlayPPO,
    SingleSeatVecEnv,
)
from logikato.training.rollout import Decisions, Rollout
from logikato.training.tensors import tensors_of
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize

GAMMA, DECAY = 0.9, 0.7


def plain_advantage(moves, index):
    """Generalised advantage estimation on one seat's moves; an open one has no reward yet."""
    move = moves[index]
    if move["reward"] is None:
        return 0
    if move["last"]:
        return move["reward"] - move["value"]
    onward = moves[index + 1]["value"] + DECAY * plain_advantage(moves, index + 1)
    return move["reward"] + GAMMA * onward - move["value"]


@pytest.mark.parametrize("seed", range(2))
def test_each_move_is_learned_once_with_its_own_seats_advantage(seed):
    random, games, players = np.random.default_rng(seed), 6, 3
    rollout = Rollout(games, players, 5 * games, GAMMA, DECAY, "cpu")
    by_seat, places, learned = collections.defaultdict(list), [], []

    def close(row, seat, reward, last):
        if by_seat[row, seat] and by_seat[row, seat][-1]["reward"] is None:
            by_seat[row, seat][-1] |= {"reward": reward, "last": last}

    for _ in range(6):
        rollout.reset()
        for _ in range(5):
            rows = np.flatnonzero(random.random(games) < 0.8)
            seats = random.integers(players, size=len(rows))
            values, earned = random.normal(size=(2, len(rows)))
            numbers = len(places) + np.arange(len(rows))
            for row, seat, value, reward in zip(rows, seats, values, earned, strict=True):
                close(row, seat, reward, False)
                places.append((by_seat[row, seat], len(by_seat[row, seat])))
                by_seat[row, seat].append({"value": value, "reward": None})
            seen = {"observation": numbers, "action_mask": numbers}
            rollout.add(Decisions(rows, seen, numbers, values, values), seats, earned)
            over = np.flatnonzero(random.random(games) < 0.15)
            rollout.end(over, payoffs := random.normal(size=(len(over), players)))
            for (index, seat), payoff in np.ndenumerate(payoffs):
                close(over[index], seat, payoff, True)
        rollout.compute_returns_and_advantage()
        for batch in rollout.get(4):
            learned += (numbers := batch.observations.tolist())
            assert batch.actions.tolist() == numbers and len(numbers) >= 4
            expected = [plain_advantage(*places[number]) for number in numbers]
            assert batch.advantages.tolist() == pytest.approx(expected, abs=1e-5)
    closed = [n for n, (moves, index) in enumerate(places) if moves[index]["reward"] is not None]
    assert sorted(learned) == closed


@pytest.mark.parametrize("config", ["unikato-points", "logofix-vote", "logofix-solo"])
def test_every_seat_is_credited_with_what_the_rules_pay_it(config):
    options = {"rack_size": 3} if "unikato" in config else {}
    env = SelfPlayEnv(config, 1, pool_size=0, **options)
    env.seed(7)
    model = SelfPlayPPO(ActionScoringPolicy, env, n_steps=400, gamma=1, gae_lambda=1, n_epochs=1)
    model.learn(1)
    position, returns, movers = Position(env.game, 7), np.zeros(env.game.players), []
    while (seat := position.to_move) is not None:
        if len(legal := position.observe(seat)["action_mask"].nonzero()[0]) > 1:
            legal = [model.rollout_buffer.actions[len(movers)]]
            movers.append((seat, returns[seat]))
        if position.play(int(legal[0])):
            returns += position.rewards
    expected = [returns[seat] - so_far for seat, so_far in movers]
    assert model.rollout_buffer.returns[: len(movers)] == pytest.approx(expected, abs=1e-4)
    assert len({seat for seat, _ in movers}) > (env.game.players > 1)


def test_opponents_decide_in_large_batches_and_are_not_learned_from():
    class Counting:
        def __init__(self):
            self.agent, self.sizes = logikato.make_agent("random", "unikato", 0), []

        def act(self, observation):
            raise AssertionError

        def act_batch(self, observations):
            self.sizes.append(len(observations["action_mask"]))
            return self.agent.act_batch(observations)

    env = SelfPlayEnv("unikato", 256, opponent=(opponent := Counting()), encoding="aligned")
    model = SelfPlayPPO("MlpPolicy", env, n_steps=8, batch_size=2048, n_epochs=1).learn(1)
    assert np.mean(opponent.sizes) > 100
    assert model.num_timesteps == 2048 == pytest.approx(sum(opponent.sizes), rel=0.2)


def test_a_script_saves_a_model_that_maskable_ppo_loads_and_trains_on(tmp_path):
    env = SelfPlayEnv("logofix-duel", 16, encoding="aligned", opponent=["self", "greedy"])
    SelfPlayPPO("MlpPolicy", env, n_steps=4, n_epochs=1).learn(128).save(tmp_path / "mine.zip")
    assert SelfPlayPPO.load(tmp_path / "mine.zip", env).learn(64).updates == 3
    plain = SingleSeatVecEnv("logofix-duel", 16, encoding="aligned")
    assert MaskablePPO.load(tmp_path / "mine.zip", plain).learn(64).num_timesteps == 64
    scores = score_per_deal("logofix-duel", tmp_path / "mine.zip", "random", evaluation_seeds(2))
    assert len(scores) == 2


def test_the_pool_holds_frozen_copies_and_survives_saving(tmp_path):
    def new_env():
        return SelfPlayEnv("logofix-duel", 16, encoding="aligned", pool_size=2, pool_every=2)

    def odds_of_copies(env):
        observation = Position(env.game, 0).observe(0)
        return {copy.name: copy.agent.probabilities(observation) for copy in env.pool.members}

    model = SelfPlayPPO("MlpPolicy", env := new_env(), n_steps=8, n_epochs=1, learning_rate=0.01)
    saved = odds_of_copies(model.learn(5 * 128).env)
    assert len(saved) == 2 and list(saved)[-1] == "copy after 4 updates"
    assert not np.allclose(*saved.values())
    model.save(tmp_path / "mine.zip")
    loaded = SelfPlayPPO.load(tmp_path / "mine.zip", new_env()).learn(0)
    np.testing.assert_equal(odds_of_copies(loaded.env), saved)
    assert loaded.env.pool.scores() == env.pool.scores()
    np.testing.assert_equal(tensors_of(loaded.policy), tensors_of(model.policy))


def test_a_league_is_the_envs_own_and_takes_new_members():
    env = SelfPlayEnv("logofix-duel", 16, encoding="aligned", opponent="ladder", rounds=1)
    # The first deals are older than the copy, so the rollout must last several games.
    SelfPlayPPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=0).learn(1, SelfPlayCallback())
    assert env.league.scores()["step 0"] is not None
    games = {member.name: member.standing.games for member in env.league.opponents()}
    assert games["step 0"] >= 10


def test_callbacks_are_called_once_for_each_games_worth_of_timesteps():
    steps, episodes = [], []

    def callback(local, _):
        steps.append(local["self"].num_timesteps)
        episodes.extend(local["rewards"][local["dones"]])
        return True

    env = SelfPlayEnv("logofix-duel", 16, encoding="aligned", pool_share=0.5, rounds=1)
    model = SelfPlayPPO("MlpPolicy", env, n_steps=8, n_epochs=1).learn(256, callback)
    assert steps == list(range(16, 257, 16))
    assert episodes and sorted(episodes) == sorted(game["r"] for game in model.ep_info_buffer)


def test_what_would_have_no_effect_is_refused():
    env = SelfPlayEnv("unikato", 2, encoding="aligned")
    for other in (VecNormalize(env), SingleSeatVecEnv("unikato", 2, encoding="aligned")):
        with pytest.raises(LogikatoError, match="needs a SelfPlayEnv without wrappers"):
            SelfPlayPPO("MlpPolicy", other).learn(1)
    with pytest.raises(LogikatoError, match="only SelfPlayPPO"):
        MaskablePPO("MlpPolicy", env).learn(1)
    with pytest.raises(LogikatoError, match="skip_forced would have no effect"):
        SelfPlayEnv("unikato", 2, skip_forced=False)
