"""Random legal play with observation and mask at each step, for logikato and its peers.

Run as a program, it times the contestants that `speed.py` names on its standard input. It uses only
the public API, so it can time another version of logikato too.
"""

import functools
import random
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium
import logikato
import numpy as np
from logikato.engine import Engine
from pettingzoo import AECEnv

VECTOR_GAMES = 256
_NOISE_OFFSETS = 4096


class Player(NamedTuple):
    """A contestant. `play()` plays for a moment, and returns how many moves it has made."""

    play: Callable[[], int]
    observation_bytes: int
    mask_bytes: int


def moves_per_second(
    player: Player, seconds: float, clock: Callable[[], float] = time.process_time
) -> float:
    """Let `player` play for about so many `seconds`, and return its speed by `clock`."""
    player.play()  # It brings the player's memory back into the caches.
    moves = 0
    end = time.perf_counter() + seconds  # This clock is the quicker one to read.
    started = clock()
    while time.perf_counter() < end:
        moves += player.play()
    return moves / (clock() - started)


def size_of(observation: np.ndarray | dict[str, np.ndarray]) -> int:
    """Return the bytes of `observation`, without any mask in it."""
    if isinstance(observation, dict):
        return sum(part.nbytes for key, part in observation.items() if key != "action_mask")
    return observation.nbytes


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
    return Player(play, size_of(first["observation"]), first["action_mask"].nbytes)


def logikato_aec(config: str, encoding: str = "packed") -> Player:
    """Play `config` in our AEC env."""
    return aec(logikato.make(config, encoding=encoding))


def pettingzoo_connect_four() -> Player:
    """Play PettingZoo's own Connect Four, with its default wrappers."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from pettingzoo.classic import connect_four_v3

        return aec(connect_four_v3.env())


def logikato_batch(config: str, games: int, encoding: str = "packed", threads: int = 1) -> Player:
    """Step so many `games` of `config` in the engine."""
    engine = Engine(config, games, seed=0, threads=threads, encoding=encoding)

    def play() -> int:
        engine.step(engine.random_actions())
        return games

    for _ in range(400):  # until the games are at all stages
        play()
    return Player(play, size_of(engine.observations) // games, engine.masks[0].nbytes)


def logikato_gymnasium(config: str, encoding: str) -> Player:
    """Play whole games against `random` in the env of `gymnasium.make`, with its wrappers."""
    env = gymnasium.make(logikato.env_id(config, encoding), opponent="random")
    uniform = random.Random(0).random

    def play() -> int:
        _, info = env.reset()
        steps = 0
        terminated = False
        while not terminated:
            legal = info["action_mask"].nonzero()[0]
            _, _, terminated, _, info = env.step(legal[int(uniform() * len(legal))])
            steps += 1
        return steps

    observation, info = env.reset(seed=0)
    return Player(play, size_of(observation), info["action_mask"].nbytes)


def logikato_vector(config: str, encoding: str, opponent: str) -> Player:
    """Play against `opponent` in the env of `gymnasium.make_vec`."""
    envs = gymnasium.make_vec(logikato.env_id(config, encoding), VECTOR_GAMES, opponent=opponent)
    observations, infos = envs.reset(seed=0)
    choose = random_chooser(infos["action_mask"].shape[1])

    def play() -> int:
        nonlocal observations, infos
        observations, _, _, _, infos = envs.step(choose(infos["action_mask"]))
        return VECTOR_GAMES

    for _ in range(400):
        play()
    return Player(play, size_of(observations) // VECTOR_GAMES, infos["action_mask"][0].nbytes)


def logikato_sb3(config: str, encoding: str, opponent: str) -> Player:
    """Play against `opponent` in our `VecEnv` for Stable-Baselines3."""
    from logikato.training import SingleSeatVecEnv

    envs = SingleSeatVecEnv(config, VECTOR_GAMES, encoding=encoding, opponent=opponent)
    envs.seed(0)
    observations = envs.reset()
    choose = random_chooser(envs.action_masks().shape[1])

    def play() -> int:
        envs.step(choose(envs.action_masks()))
        return VECTOR_GAMES

    for _ in range(400):
        play()
    return Player(play, size_of(observations) // VECTOR_GAMES, envs.action_masks()[0].nbytes)


def random_chooser(num_actions: int) -> Callable[[np.ndarray], np.ndarray]:
    """Return a function that picks a legal action at random for each of a vector env's masks."""
    # Drawing fresh noise for every step would take as long as the step.
    shape = VECTOR_GAMES + _NOISE_OFFSETS, num_actions
    noise = np.random.default_rng(0).integers(1, 128, shape, np.int8)
    offsets = random.Random(0)

    def choose(masks: np.ndarray) -> np.ndarray:
        return (masks * noise[offsets.randrange(_NOISE_OFFSETS) :][:VECTOR_GAMES]).argmax(axis=1)

    return choose


def our_fronts() -> dict[str, Callable[[], Player]]:
    """Return by name what makes each of logikato's contestants."""
    fronts = {}

    def add(name: str, make: Callable[..., Player], *arguments: object) -> None:
        fronts[name] = functools.partial(make, *arguments)

    for config in ("unikato", "logofix", "logofix-solo"):
        add(f"{config}, packed, AEC", logikato_aec, config)
        for games in (1, 64, 1024, 4096, 40960):
            add(f"{config}, packed, Engine of {games}", logikato_batch, config, games)
    for config in ("unikato", "logofix"):
        for encoding in ("aligned", "tokens"):
            add(f"{config}, {encoding}, AEC", logikato_aec, config, encoding)
            add(f"{config}, {encoding}, Engine of 1024", logikato_batch, config, 1024, encoding)
        for encoding in ("packed", "aligned", "tokens"):
            name = f"{config}, {encoding}, gymnasium.make against random"
            add(name, logikato_gymnasium, config, encoding)
        for encoding, opponent in (("aligned", "greedy"), ("tokens", "random")):
            name = f"{config}, {encoding}, make_vec of {VECTOR_GAMES} against {opponent}"
            add(name, logikato_vector, config, encoding, opponent)
        name = f"{config}, aligned, SB3 VecEnv of {VECTOR_GAMES} against greedy"
        add(name, logikato_sb3, config, "aligned", "greedy")
    return fronts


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


def main() -> None:
    """Answer each line `SECONDS NAME` with the moves per second of that one of `our_fronts`."""
    player_named = functools.cache(lambda name: our_fronts()[name]())
    for line in sys.stdin:
        seconds, name = line.strip().split(maxsplit=1)
        print(moves_per_second(player_named(name), float(seconds)), flush=True)


if __name__ == "__main__":
    main()
