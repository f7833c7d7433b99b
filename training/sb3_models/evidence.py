"""What a model tells about its training: the tags on its spaces, and its last observations.

SB3 does not save the wrappers of an env. This evidence shows whether a user forgot to name one.
"""

import contextlib
import functools
from collections.abc import Mapping

import numpy as np
from gymnasium import spaces

from ...agents.weight_files import changed_options
from ...encoding import Game, GameLike, load_game
from ...engine import SeatBatch
from ...envs.spaces import tag
from ...errors import LogikatoError
from ..tensors import Arrays
from .inputs import ModelInputs, SeatMemory

_CHECKED_ROWS = 8
_SAMPLE_GAMES = 32
_SAMPLE_STEPS = 96
# Good players reach some values that random ones do not, such as those of a later round.
_MOST_STRANGE_SHARE = 0.5
_MOST_STRANGE_FIELDS = 3


def trained_game(space: spaces.Space, game: Game) -> Game | None:
    """Return the game that a model with this `space` learned, or None if that cannot be told.

    The house rule is left out. A catalogue that has moved is recognised as `game`'s by its content.
    """
    tagged_options = tag(space, "config")
    if tagged_options is None:
        return None
    options = tagged_options | {"house_rule": None, "training": {}}
    fingerprint = tag(space, "fingerprint")
    if fingerprint and fingerprint == game.fingerprint:
        options |= {key: getattr(game.config, key) for key in _file_options(game)}
    with contextlib.suppress(LogikatoError):
        trained = load_game(options)
        if fingerprint in (None, trained.fingerprint):
            return trained
    return None


def changed_rules(space: spaces.Space, game: Game) -> list[str]:
    """Describe each option in which `game` differs from the one that `space` was made for."""
    then = tag(space, "config") or {}
    compared = then.keys() - {"name", "training"}
    trained = trained_game(space, game)
    if trained and trained.fingerprint == game.fingerprint:
        compared -= set(_file_options(game))
    now = game.config.model_dump(mode="json", include=compared)
    return changed_options({key: then[key] for key in now}, now)


class Recogniser:
    """Tells whether stored observations could have come out of `inputs`, before any normalising.

    `trained` is the game that they are from. If that is not known, it may be the game of `inputs`,
    or any named config.
    """

    def __init__(self, inputs: ModelInputs, trained: Game | None) -> None:
        self._inputs = inputs
        self._candidates: list[GameLike] = [inputs.game, *inputs.game.spec.config_files()]
        if trained:
            self._candidates = [trained]

    def __call__(self, stored: Arrays) -> bool:
        """Return whether `stored`, a batch of the model's inputs, looks like ours."""
        frames = _newest_frames(stored, self._inputs.frame_space)
        if self._inputs.encoding is None and not self._inputs.has_wrapper:
            return any(_are_positions(load_game(config), frames) for config in self._candidates)
        # An encoding cannot be undone, but each entry takes few values, which random games show.
        rows = _flatten(frames)
        return bool(
            np.median(self._strange_shares(rows)) <= _MOST_STRANGE_SHARE
            and np.median(self._strange_fields(rows)) <= _MOST_STRANGE_FIELDS
        )

    def _strange_shares(self, rows: np.ndarray) -> np.ndarray:
        """For each row, the share of its non-zero entries whose values the sample never shows.

        An entry that takes many values is continuous, and any value within its range is known.
        """
        sample = self._sample
        is_continuous = (np.diff(sample, axis=0) != 0).sum(axis=0) > len(sample) / 8
        is_in_range = is_continuous & (rows >= sample[0]) & (rows <= sample[-1])
        is_known = np.array([(np.abs(sample - row) < 1e-5).any(axis=0) for row in rows])
        return (~(is_known | is_in_range)).sum(axis=1) / np.maximum((rows != 0).sum(axis=1), 1)

    def _strange_fields(self, rows: np.ndarray) -> np.ndarray:
        """For each row, how many fields hold a value that the sample never shows in that field.

        This test is sharper, but it needs to know where the fields are.
        """
        encoding = self._inputs.encoding
        strange = np.zeros(len(rows))
        if encoding and encoding.is_flat and not self._inputs.has_wrapper:
            values = slice(-encoding.size, None)  # A mask may come first.
            for field in encoding.slices.values():
                is_known = np.isin(rows[:, values][:, field], self._sample[:, values][:, field])
                strange += ~is_known.all(axis=1)
        return strange

    @functools.cached_property
    def _sample(self) -> np.ndarray:
        """Inputs from random games, with a column for each entry. Each column is sorted."""
        random = np.random.default_rng(0)
        batch = SeatBatch(self._inputs.game, _SAMPLE_GAMES)
        batch.reset(0)
        memories = [SeatMemory() for _ in range(_SAMPLE_GAMES)]
        rows = []
        for _ in range(_SAMPLE_STEPS):
            packed = batch.observations()
            frames, packed_actions = self._inputs.frames_of(
                packed["observation"], packed["action_mask"], memories
            )
            rows.append(_flatten(frames))
            chosen = (random.random(packed_actions.shape) * (packed_actions >= 0)).argmax(axis=1)
            _, is_over, _ = batch.step(packed_actions[np.arange(_SAMPLE_GAMES), chosen])
            batch.restart(np.flatnonzero(is_over))
            for game, action in enumerate(chosen):
                memories[game].last_action = action
                if is_over[game]:
                    memories[game] = SeatMemory()
        return np.sort(np.concatenate(rows), axis=0)


def _file_options(game: Game) -> list[str]:
    config = game.config
    return [config.file_option, *config.file_settings] if config.file_option else []


def _are_positions(game: Game, frames: Arrays) -> bool:
    """A packed observation can be checked exactly: it is just what the position in it shows."""
    layout = game.layout
    if isinstance(frames, Mapping):
        values, masks = frames["observation"], frames["action_mask"]
    else:
        values, masks = np.hsplit(frames, [layout.size])
        if masks.shape[1] == game.num_actions:  # From `FlatObservation`.
            values = (values * layout.scale).round(3)
        elif masks.size:
            return False
    try:
        states = game.restore(values)
    except LogikatoError:
        return False
    expected = np.zeros(values.shape, np.int8)
    for row, seat in enumerate(values[:, layout["seat"].start].tolist()):
        game.loops.observe_one(states[row : row + 1], game.lookup, int(seat), expected[row])
    # A house rule may have narrowed the masks.
    masks_fit = not masks.size or ((masks == 0) | (masks == game.masks(states))).all()
    return np.array_equal(expected, values) and bool(masks_fit)


def _newest_frames(stored: Arrays, space: Arrays) -> Arrays:
    """Frames are stacked along the last axis, with the newest at the end."""
    if isinstance(stored, Mapping):
        return {key: _newest_frames(stored[key], space[key]) for key in space}
    rows = stored[:_CHECKED_ROWS]
    return rows[..., -space.shape[-1] :] if space.shape else rows


def _flatten(batch: Arrays) -> np.ndarray:
    if isinstance(batch, Mapping):
        return np.hstack([_flatten(batch[key]) for key in sorted(batch)])
    return np.array(batch, np.float32).reshape(len(batch), -1)
