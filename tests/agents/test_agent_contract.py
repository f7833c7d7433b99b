"""What every agent may count on, and what every shipped one promises."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.agents import roster
from logikato.agents.learned import LearnedAgent
from logikato.engine import SeatBatch
from logikato.evaluation import evaluate, read_records, replay

AGENTS = [
    (config, name)
    for config in ("unikato", "logofix-duel", "logofix-vote", "logofix-together")
    for name in roster(config)
    if not name[-1].isdigit()  # A generation differs from the plain name only in its weights.
]


@pytest.mark.parametrize(("config", "name"), AGENTS)
def test_agents_keep_to_a_narrower_mask(config, name):
    env, agent = logikato.make(config), logikato.make_agent(name, config, seed=0)
    env.reset(seed=1)
    for _ in range(5):
        seen = env.last()[0]
        if seen["action_mask"].sum() > 1:
            seen["action_mask"][agent.probabilities(seen).argmax()] = 0
        floats = {key: array.astype(np.float32) for key, array in seen.items()}
        assert agent.probabilities(floats) @ seen["action_mask"] == pytest.approx(1)
        action = agent.act(seen)
        assert seen["action_mask"][action]
        env.step(action)


def test_a_learned_agent_plays_its_best_allowed_move():
    env, agent = logikato.make("unikato"), logikato.make_agent("baseline", "unikato")
    env.reset(seed=0)
    seen = env.last()[0]
    shares = agent.probabilities(seen)
    seen["action_mask"][shares > shares.max() / 2] = 0
    assert agent.act(seen) == (shares * seen["action_mask"]).argmax()


@pytest.mark.parametrize("name", roster("logofix-solo"))
def test_agents_take_a_vector_envs_finished_rows(name):
    envs = gymnasium.make_vec(logikato.env_id("logofix-solo"), 3, on_illegal="raise")
    agent, seen, ends = logikato.make_agent(name, envs, 0), envs.reset(seed=0)[0], 0
    for _ in range(20):
        seen, _, over, *_ = envs.step(agent.act_batch(seen))
        ends += over.sum()
    assert ends


@pytest.mark.parametrize("name", roster("unikato"))
def test_a_waiting_seat_gets_no_move(name):
    env = logikato.make("unikato")
    env.reset(seed=0)
    with pytest.raises(LogikatoError, match="not the one to move"):
        logikato.make_agent(name, env).act(env.observe("player_1"))


def test_a_network_of_another_game_is_refused():
    ours, theirs = (logikato.make_agent("baseline", name) for name in ("unikato", "logofix"))
    with pytest.raises(LogikatoError, match="not usable"):
        LearnedAgent(ours.game, 0, ours.weights._replace(tensors=theirs.weights.tensors))


@pytest.mark.parametrize(
    ("agent", "options", "quoted"),
    [
        ("a\0.safetensors", {}, "NUL"),
        ("x" * 5000, {}, "xxx"),
        ("baseline,deterministic=perhaps", {}, "'perhaps'"),
        (lambda observation: 0, {"depth": 3}, "'depth'"),
        (5, {}, "5 gives no agent"),
    ],
)
def test_bad_agents_are_named(agent, options, quoted):
    with pytest.raises(LogikatoError, match=quoted):
        logikato.make_agent(agent, "unikato", **options)


class Diarist:
    """Writes down, per game, the moves that it is told of and its own."""

    sees_moves = True

    def __init__(self, config):
        self.game, self.open, self.diaries = logikato.make(config).game, {}, []

    def act(self, observation):
        raise AssertionError("it is asked in batches")

    def act_batch(self, observations, games, starts):
        actions = observations["action_mask"].argmax(axis=1)
        assert len(set(games)) == len(games)
        for row, (game, start) in enumerate(zip(games, starts, strict=True)):
            if start:
                self.open[game] = []
                self.diaries.append(self.open[game])
            view = self.game.view(observations["observation"][row])
            own = self.game.move_of(view, int(actions[row])) | {"seat": view["seat"]}
            self.open[game] += [*observations["moves"][row], own]
        return actions


def test_an_agent_with_memory_learns_its_games_and_the_others_moves(tmp_path):
    agent = Diarist("unikato")
    evaluate("unikato", [agent, "greedy"], deals=3, record=tmp_path / "games.jsonl")
    games = [
        [move | {"seat": position.to_move} for position, _, move in list(replay(record))[:-1]]
        for record in read_records(tmp_path / "games.jsonl")
    ]
    assert len(agent.diaries) == len(games) == 6
    assert all(any(game[: len(diary)] == diary for game in games) for diary in agent.diaries)
    assert all(len({move["seat"] for move in diary}) == 2 for diary in agent.diaries)


def test_an_opponent_with_memory_is_told_no_secret():
    agent = Diarist("logofix-vote")
    batch = SeatBatch("logofix-vote", 2, opponent=agent)
    batch.reset(0)
    for _ in range(60):
        batch.restart(np.flatnonzero(batch.step(batch.masks().argmax(axis=1))[1]))
    told = [move for diary in agent.diaries for move in diary if move["seat"] != diary[-1]["seat"]]
    secret = [move for move in told if move["move"] in ("hide", "vote")]
    assert {move["move"] for move in secret} == {"hide", "vote"}
    assert all(move.keys() == {"move", "seat"} for move in secret)
    assert any("question" in move for move in told)
