"""The engine's inner loops. This is a template: see `rules.compiler.instantiate`.

Each loop works on the games `rows`, so that threads can share out a batch. Only `check_rows`
checks its input.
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

NO_STYLE = -2  # for a seat whose actions come from Python
FORFEIT, NO_MOVE = -1, -2  # in place of an action
BAD_ROW, BAD_STATE = 1, 2
_GAMES_AHEAD = 4
_CACHE_LINE = 64
# A game may say how many leading bytes a typical move touches.
_BUSY_STATE = getattr(core, "BUSY_STATE_BYTES", _CACHE_LINE)
_BUSY_OBSERVATION = getattr(core, "BUSY_OBSERVATION_BYTES", _CACHE_LINE)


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
    for offset in range(0, _BUSY_STATE, _CACHE_LINE):
        prefetch(states, row, offset)
    for offset in range(0, _BUSY_OBSERVATION + _CACHE_LINE, _CACHE_LINE):
        prefetch(observations, row, offset)
    for offset in range(0, min(masks.shape[1], 8 * _CACHE_LINE), _CACHE_LINE):
        prefetch(masks, row, offset)


@compiled
def check_rows(states: Array, rows: Array, options_key: int) -> int:
    """Return 0 if the games `rows` are safe to work on, and else BAD_ROW or BAD_STATE.

    A row out of range would corrupt memory, and a repeated one would play an unchecked move.
    """
    previous = -1
    for row in rows:
        if not previous < row < len(states):
            return BAD_ROW
        if states[row].options_key != options_key:
            return BAD_STATE
        previous = row
    return 0


@compiled
def start(arrays: Arrays, rows: Array, seeds: Array) -> None:
    """Deal each game from its seed."""
    lookup, states, observations, masks, seats, rewards, done = arrays
    for index, row in enumerate(rows):
        core.start(states[row], lookup, seeds[index])
        _show(states[row], lookup, observations[row], masks[row])
        seats[row] = states[row].to_move
        done[row] = False
        for seat in range(rewards.shape[1]):
            rewards[row, seat] = 0


@compiled
def step(arrays: Arrays, rows: Array, actions: Array, restart: bool) -> None:
    """Play one action in each game. With `restart`, a finished game is dealt anew."""
    lookup, states, observations, masks, seats, rewards, done = arrays
    for index in range(len(rows)):
        row = np.uint64(rows[index])  # An unsigned index spares the test for a negative one.
        state = states[row]
        _prefetch_game(states, observations, masks, row + _GAMES_AHEAD)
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
def play_scripted(
    arrays: Arrays,
    rows: Array,
    actions: Array,
    styles: Array,
    earned: Array,
    moves_left: int,
    first: int,
) -> int:
    """Play each game's action, and then let scripted seats move until a seat of NO_STYLE must.

    All rewards are added to `earned`. The loop begins at `rows[first]`, stops once scripts have
    made `moves_left` moves, and returns the index at which to go on. An action that it has played
    becomes NO_MOVE.
    """
    lookup, states, observations, masks, seats, _, done = arrays
    for index in range(first, len(rows)):
        row = rows[index]
        state = states[row]
        _prefetch_game(states, observations, masks, row + _GAMES_AHEAD)
        action = actions[index]
        actions[index] = NO_MOVE
        while True:
            if action != NO_MOVE:
                core.apply_action(state, lookup, action)
                for seat in range(earned.shape[1]):
                    earned[row, seat] += state.rewards[seat]
            if not moves_left or state.to_move == NOBODY or styles[row, state.to_move] == NO_STYLE:
                break
            action = _scripted_action(state, lookup, as_int(styles[row, state.to_move]), masks[row])
            moves_left -= 1
        _show(state, lookup, observations[row], masks[row])
        seats[row] = state.to_move
        done[row] = state.to_move == NOBODY
        if not moves_left:
            return index
    return len(rows)


@compiled_inline
def _scripted_action(state: Record, lookup: Array, style: int, mask: Array) -> int:
    key = _key_of_move(state)
    if style == RANDOM_STYLE:
        core.write_mask(state, lookup, mask)
        return random_legal(mask, key)
    return _choose(state, lookup, style, key)


@compiled_inline
def _key_of_move(state: Record) -> int:
    """The chance behind a move depends only on the game's seed and its number of moves."""
    return stream(state.seed, AGENT, state.moves)


@compiled
def seeded_actions(arrays: Arrays, rows: Array, actions: Array) -> None:
    """Write to `actions` what the compiled `random` would play in each game."""
    for index, row in enumerate(rows):
        actions[index] = random_legal(arrays.masks[row], _key_of_move(arrays.states[row]))


@compiled
def next_seeds(arrays: Arrays, rows: Array, seeds: Array) -> None:
    """Write to `seeds` the seed of the game that follows each."""
    for index, row in enumerate(rows):
        seeds[index] = next_seed(arrays.states[row].seed)


@compiled
def show_finished(arrays: Arrays, rows: Array, seats: Array) -> None:
    """Let the observation of each finished game be that of its entry in `seats`."""
    for row in rows:
        if arrays.seats[row] == NOBODY:
            core.observe(arrays.states[row], arrays.lookup, seats[row], arrays.observations[row])


@compiled
def observe(states: Array, lookup: Array, rows: Array, seats: Array, out: Array) -> None:
    """Write to `out` what one seat sees in each game."""
    for index, row in enumerate(rows):
        core.observe(states[row], lookup, seats[index], out[index])


@compiled
def play_randomly(arrays: Arrays, rows: Array, lengths: Array) -> None:
    """Play up to so many random moves in each game."""
    lookup, states, observations, masks, seats, _, _ = arrays
    for index, row in enumerate(rows):
        state = states[row]
        for _ in range(lengths[index]):
            if state.to_move != NOBODY:
                core.apply_action(state, lookup, random_legal(masks[row], _key_of_move(state)))
                core.write_mask(state, lookup, masks[row])
        _show(state, lookup, observations[row], masks[row])
        seats[row] = state.to_move
