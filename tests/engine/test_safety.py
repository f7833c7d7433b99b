"""No public call corrupts memory or hangs: from threads, after a fork, or on foreign data."""

import contextlib
import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.encoding import Position, load_encoding, load_game
from logikato.engine import Engine, SeatBatch
from logikato.evaluation import evaluate, play_deals
from logikato.training import SingleSeatVecEnv
from logikato.wrappers import ShapedReward
from pettingzoo.utils import BaseWrapper


def hammer(step):
    def work(_):
        for _ in range(300):
            with contextlib.suppress(LogikatoError):
                step()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


@pytest.mark.parametrize("encoding", ["packed", "aligned"])
def test_threads_that_share_an_engine_leave_only_possible_games(encoding):
    engine = Engine("unikato", 128, 0, threads=2, encoding=encoding)
    hammer(lambda: engine.step(engine.random_actions()))
    seen = engine.packed_observations()
    states = engine.game.restore(seen["observation"])
    assert np.array_equal(engine.game.masks(states), seen["action_mask"])
    assert engine.states["moves"].max() > 10


@pytest.mark.parametrize("encoding", ["packed", "tokens"])
def test_threads_that_share_a_seat_batch_leave_only_possible_games(encoding):
    batch = SeatBatch("unikato", 16, opponent="greedy", on_illegal="random", encoding=encoding)
    batch.reset(0)

    def step():
        batch.restart(np.flatnonzero(batch.engine.seats < 0))
        batch.step(batch.masks().argmax(axis=1))

    hammer(step)
    shown = batch.packed_observations()
    states = batch.game.restore(shown["observation"])
    assert np.array_equal(batch.game.masks(states), shown["action_mask"])


def test_threads_that_share_a_position_leave_only_possible_games():
    position = Position(load_game("unikato", rack_size=3), 0)

    def step():
        seen = position.observe(position.to_move or 0)
        position.play(
            seen["action_mask"].argmax()
        ) if position.to_move is not None else position.start(1)

    hammer(step)
    position.refresh()
    assert len(position.game.restore(position.observe(0)["observation"][None])) == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_engine_with_threads_goes_on_in_a_forked_child():
    engine = Engine("unikato", 512, 0, threads=2)
    engine.step(engine.random_actions())
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def step():
        engine.step(engine.random_actions())
        return engine.observations.tobytes()

    child = context.Process(target=lambda: theirs.send(step()), daemon=True)
    child.start()
    try:
        assert ours.poll(60) and ours.recv() == step()
    finally:
        child.kill()


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ({"config": "unikato", "rack_size": 3}, {"config": "unikato", "rack_size": 12}),
        ({"config": "unikato"}, {"config": "unikato-4p"}),
        ({"config": "logofix-solo"}, {"config": "logofix-vote"}),
        ({"config": "logofix-solo"}, {"config": "unikato"}),
    ],
)
def test_states_of_another_config_are_refused(own, other):
    engine, states = Engine(num_games=4, **own), Engine(num_games=4, **other).states
    game, position = engine.game, Position(engine.game, 0)
    uses = [
        lambda: game.masks(states),
        lambda: game.masks(engine.states.tobytes()),
        lambda: load_encoding(game, "aligned").encode_states(states, 0, engine.masks),
        lambda: engine.set_up(engine.all_rows, states),
        lambda: setattr(position, "states", states[:1]),
    ]
    if states.dtype == engine.states.dtype:
        engine.states[:], position.states[:] = states, states[:1]
        uses += [lambda: engine.step(engine.masks.argmax(axis=1)), position.refresh]
        batch = SeatBatch(game, 4)
        batch.reset(0)
        batch.engine.states[:] = states
        uses += [lambda: batch.step(batch.masks().argmax(axis=1)), batch.reset]
    for use in uses:
        with pytest.raises(LogikatoError, match="not states of"):
            use()


def test_the_style_of_another_variant_is_refused():
    opponent = logikato.make_agent("greedy", "logofix-together")
    opponent.style = logikato.make_agent("search", "logofix").style
    with pytest.raises(LogikatoError, match="style"):
        SeatBatch("logofix-together", 2, opponent=opponent)


class OwnRules(logikato.envs.LogikatoEnv):
    pass


@pytest.mark.parametrize(
    ("make", "culprit"),
    [
        (lambda: BaseWrapper(logikato.make("unikato")), "BaseWrapper"),
        (lambda: OwnRules("unikato"), "OwnRules"),
        (lambda: ShapedReward(gymnasium.make("logikato/Unikato-v0")), "ShapedReward"),
        (lambda: gymnasium.make("logikato/Unikato-v0", max_episode_steps=5), "TimeLimit"),
    ],
)
def test_an_env_whose_code_would_be_dropped_is_no_config(make, culprit):
    env = make()
    for use in (
        lambda: evaluate(env, ["greedy"], deals=1),
        lambda: play_deals(env, ["greedy"] * 2, np.arange(1)),
        lambda: SingleSeatVecEnv(env, 1),
        lambda: Engine(env, 1),
        lambda: logikato.make(env),
    ):
        with pytest.raises(LogikatoError, match=culprit):
            use()
    assert logikato.make_agent("greedy", env).game.config.name == "unikato"


def test_a_plain_env_gives_its_config_and_encoding():
    engine = Engine(gymnasium.make("logikato/UnikatoAligned-v0", rack_size=5), 1)
    assert (engine.game.config.rack_size, engine.encoding.name) == (5, "aligned")
