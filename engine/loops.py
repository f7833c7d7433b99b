"""The engine's inner loops. A template: see `rules.compiler.instantiate`.

Each works on the games `rows`, so that threads can share out a batch.
"""

import numpy as np

from ..agents.scripted import RANDOM_STYLE
from ..encoding.masks import random_legal
from ..rules.chance import AGENT, next_seed, stream
from ..rules.common import NOBODY
from ..rules.compiler import Array, Record, as_int, compiled, compiled_inline, placeholder
from ..rules.machine import prefetch
from .arrays import Arrays

core = placeholder(globals(), "core")
script = placeholder(globals(), "script")

# In place of a style: Python supplies this seat's actions.
OUTSIDE = -2
# In place of an action.
FORFEIT = -1
_AHEAD, _LINE = 4, 64
# A game may say how many leading bytes a typical move touches.
_BUSY_STATE = getattr(core, "BUSY_STATE_BYTES", _LINE)
_BUSY_OBSERVATION = getattr(core, "BUSY_OBSERVATION_BYTES", _LINE)


@compiled_inline
def _no_choice(state: Record, lookup: Array, style: int, key: int) -> int:
    """Stands in, never called, in a game whose only compiled agent is `random`."""
    return FORFEIT


_choose = script.choose if script else _no_choice


@compiled_inline
def _show(state: Record, lookup: Array, observation: Array, mask: Array) -> None:
    core.write_mask(state, lookup, mask)
    core.observe(state, lookup, as_int(max(state.to_move, 0)), observation)


@compiled_inline
def _prefetch_game(states: Array, observations: Array, masks: Array, row: int) -> None:
    """Large batches do not fit the cache, and their rows are too far apart for its own guesses."""
    for offset in range(0, _BUSY_STATE, _LINE):
        prefetch(states, row, offset)
    for offset in range(0, _BUSY_OBSERVATION + _LINE, _LINE):
        prefetch(observations, row, offset)
    for offset in range(0, min(masks.shape[1], 8 * _LINE), _LINE):
        prefetch(masks, row, offset)


@compiled
def start(arrays: Arrays, rows: Array, seeds: Array) -> None:
    lookup, states, observations, masks, seats, _, _ = arrays
    for index, row in enumerate(rows):
        core.start(states[row], lookup, seeds[index])
        _show(states[row], lookup, observations[row], masks[row])
        seats[row] = states[row].to_move


@compiled
def step(arrays: Arrays, rows: Array, actions: Array, restart: bool) -> None:
    """Play one action in each game; `restart` deals a finished game anew."""
    lookup, states, observations, masks, seats, rewards, done = arrays
    for index in range(len(rows)):
        row = np.uint64(rows[index])
        state = states[row]
        _prefetch_game(states, observations, masks, row + _AHEAD)
        if actions[index] == FORFEIT:
            core.forfeit(state, lookup)
        else:
            core.apply_action(state, lookup, actions[index])
        for seat in range(rewards.shape[1]):
            rewards[row, seat] = state.rewards[seat]
        done[row] = state.to_move == NOBODY
        if done[row] and restart:
            core.start(state, lookup, next_seed(state.seed))
        _show(state, lookup, observations[row], masks[row])
        seats[row] = state.to_move


@compiled
def play_scripted(arrays: Arrays, rows: Array, styles: Array, most: int) -> int:
    """Let scripted seats move until an outside seat must, adding to `rewards`.

    It stops after `most` moves, and returns how many of `rows` it has finished.
    """
    lookup, states, observations, masks, seats, rewards, done = arrays
    for index, row in enumerate(rows):
        state, moves = states[row], states[row].moves
        while most and state.to_move != NOBODY and styles[row, state.to_move] != OUTSIDE:
            style, key = as_int(styles[row, state.to_move]), stream(state.seed, AGENT, state.moves)
            if style == RANDOM_STYLE:
                core.write_mask(state, lookup, masks[row])
                action = random_legal(masks[row], key)
            else:
                action = _choose(state, lookup, style, key)
            core.apply_action(state, lookup, action)
            most -= 1
            for seat in range(rewards.shape[1]):
                rewards[row, seat] += state.rewards[seat]
        if state.moves != moves:
            done[row], seats[row] = state.to_move == NOBODY, state.to_move
            _show(state, lookup, observations[row], masks[row])
        if not most:
            return index
    return len(rows)


@compiled
def play_randomly(arrays: Arrays, rows: Array, lengths: Array) -> None:
    lookup, states, observations, masks, seats, _, _ = arrays
    for index, row in enumerate(rows):
        state = states[row]
        for _ in range(lengths[index]):
            if state.to_move != NOBODY:
                key = stream(state.seed, AGENT, state.moves)
                core.apply_action(state, lookup, random_legal(masks[row], key))
                core.write_mask(state, lookup, masks[row])
        _show(state, lookup, observations[row], masks[row])
        seats[row] = state.to_move


@compiled
def observe(states: Array, lookup: Array, rows: Array, seats: Array, out: Array) -> None:
    for index, row in enumerate(rows):
        core.observe(states[row], lookup, seats[index], out[index])
