"""Random legal play with observation and mask at each step, for logikato and its peers.

Each function returns a `Player`.
"""

import random
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import logikato
import numpy as np
from logikato.engine import Engine
from pettingzoo import AECEnv


class Player(NamedTuple):
    """A contestant. `play()` plays for a moment, and returns how many moves it has made."""

    play: Callable[[], int]
    observation_bytes: int
    mask_bytes: int


def aec(env: AECEnv) -> Player:
    """Play whole games in the PettingZoo AEC `env`."""
    uniform = random.Random(0).random

    def play() -> int:
        moves = 0
        while moves < 200:
            env.reset()
            for _ in env.agent_iter():
                observation, _, terminated, truncated, _ = env.last()
                if terminated or truncated:
                    env.step(None)
                    continue
                legal = observation["action_mask"].nonzero()[0]
                env.step(legal[int(uniform() * len(legal))])
                moves += 1
        return moves

    env.reset(seed=0)
    first = env.last()[0]
    return Player(play, first["observation"].nbytes, first["action_mask"].nbytes)


def logikato_aec(config: str, encoding: str = "packed") -> Player:
    """Play `config` in our AEC env."""
    return aec(logikato.make(config, encoding=encoding))


def pettingzoo_connect_four() -> Player:
    """Play PettingZoo's own Connect Four, with its default wrappers."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from pettingzoo.classic import connect_four_v3

        return aec(connect_four_v3.env())


def logikato_batch(config: str, games: int, threads: int = 1, encoding: str = "packed") -> Player:
    """Step so many `games` of `config` in the engine."""
    engine = Engine(config, games, seed=0, threads=threads, encoding=encoding)

    def play() -> int:
        engine.step(engine.random_actions())
        return games

    for _ in range(400):  # until the games are at all stages
        play()
    return Player(play, engine.observations[0].nbytes, engine.masks[0].nbytes)


def openspiel_connect_four() -> Player:
    """Play OpenSpiel's Connect Four through its Python API, as an RL loop would."""
    import pyspiel

    game = pyspiel.load_game("connect_four")
    uniform = random.Random(0).random

    def play() -> int:
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            state.observation_tensor()
            state.legal_actions_mask()
            legal = state.legal_actions()
            state.apply_action(legal[int(uniform() * len(legal))])
            moves += 1
        return moves

    return Player(play, 4 * game.observation_tensor_size(), 4 * game.num_distinct_actions())


def pgx_batch(name: str, games: int) -> Player:
    """Step so many `games` of the Pgx env `name`, with one jitted call for each step.

    A finished game is replaced from a pool of fresh ones, which is quicker than dealing it anew.
    """
    import jax
    import jax.numpy as jnp
    import pgx

    env = pgx.make(name)
    pool = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), games))

    @jax.jit
    def step(state: Any, key: Any) -> tuple[Any, Any]:
        key, draw = jax.random.split(key)
        counts = jnp.cumsum(state.legal_action_mask, axis=1)
        ranks = (jax.random.uniform(draw, (games,)) * counts[:, -1]).astype(int)
        state = jax.vmap(env.step)(state, (counts > ranks[:, None]).argmax(axis=1))

        def renew(fresh: Any, old: Any) -> Any:
            return jnp.where(state.terminated.reshape(-1, *[1] * (old.ndim - 1)), fresh, old)

        return jax.tree.map(renew, pool, state), key

    state = pool
    key = jax.random.PRNGKey(1)

    def play() -> int:
        nonlocal state, key
        state, key = jax.block_until_ready(step(state, key))
        return games

    play()
    return Player(play, pool.observation[0].nbytes, pool.legal_action_mask[0].nbytes)


def memory_writes() -> Player:
    """Not a game: each "move" writes one byte of an array far larger than the caches."""
    block = np.ones(1 << 28, np.int8)

    def play() -> int:
        block.fill(2)
        return block.size

    return Player(play, 1, 0)
