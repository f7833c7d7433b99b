"""What a model tells about its training: its space's tags, and the last observations it saw."""

import contextlib
import functools
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from ...encoding import Game, load_game
from ...engine import SeatBatch
from ...envs.spaces import tag
from ...errors import LogikatoError
from .inputs import Form, Inputs, Memory

_ROWS = 8  # of the last observations
_SAMPLE_GAMES, _SAMPLE_STEPS = 32, 96
# Good players reach some values that random ones do not, such as a later round's.
_STRANGE_SHARE, _STRANGE_FIELDS = 0.5, 3


def trained_game(space: spaces.Space, game: Game) -> Game | None:
    """The game that the model learned, without its house rule. None if that cannot be told.

    A file of playing material that has moved is recognised as `game`'s by its content.
    """
    if (tagged := tag(space, "config")) is None:
        return None
    options = {key: value for key, value in tagged.items() if key not in ("house_rule", "training")}
    fingerprint, now = tag(space, "fingerprint"), game.config
    if now.file_option and fingerprint and fingerprint == game.fingerprint:
        options |= {key: getattr(now, key) for key in (now.file_option, *now.file_settings)}
    with contextlib.suppress(LogikatoError):
        trained = load_game(options)
        return trained if fingerprint in (None, trained.fingerprint) else None
    return None


def warn_of_other_rules(name: str, space: spaces.Space, game: Game, trained: Game | None) -> None:
    then, now = tag(space, "config") or {}, game.config
    same_material = trained is not None and trained.fingerprint == game.fingerprint
    changed = [
        f"{key}={then[key]} (now {value})"
        for key, value in now.model_dump(mode="json", exclude={"name", "training"}).items()
        if then.get(key, value) != value
        and not (same_material and key in (now.file_option, *now.file_settings))
    ]
    if changed:
        warnings.warn(f"{name} was trained on other rules: {', '.join(changed)}", stacklevel=2)


class Recogniser:
    """Tells whether stored observations could have come out of `inputs`, before any normalising.

    If the game of training is not known, it may be that of `inputs` or any named config.
    """

    def __init__(self, inputs: Inputs, trained: Game | None) -> None:
        self.inputs = inputs
        self._configs: list[Any] = (
            [trained] if trained else [inputs.game, *inputs.game.spec.config_files()]
        )

    def __call__(self, stored: Any) -> bool:
        frames = _newest_frames(stored, self.inputs.frame_space)
        if self.inputs.encoding is None and isinstance(self.inputs.shown, Form):
            return any(_are_positions(load_game(each), frames) for each in self._configs)
        rows = _flat(frames)
        share, fields = np.median([self._strange_share(rows), self._strange_fields(rows)], axis=1)
        return bool(share <= _STRANGE_SHARE and fields <= _STRANGE_FIELDS)

    def _strange_share(self, rows: np.ndarray) -> np.ndarray:
        """An encoding cannot be undone, but an entry takes few values, which random games show."""
        sample = self._sample
        varied = (np.diff(sample, axis=0) != 0).sum(axis=0) > len(sample) / 8
        within = varied & (rows >= sample[0]) & (rows <= sample[-1])
        met = np.array([(np.abs(sample - row) < 1e-5).any(axis=0) for row in rows])
        return (~(met | within)).sum(axis=1) / np.maximum((rows != 0).sum(axis=1), 1)

    def _strange_fields(self, rows: np.ndarray) -> np.ndarray:
        """Sharper, where the layout is known: a field's entries share their values."""
        encoding = self.inputs.encoding
        if encoding is None or not encoding.is_flat or not isinstance(self.inputs.shown, Form):
            return np.zeros(len(rows))
        rows, sample = rows[:, -encoding.size :], self._sample[:, -encoding.size :]  # no mask
        known = (np.isin(rows[:, at], sample[:, at]).all(axis=1) for at in encoding.slices.values())
        return len(encoding.slices) - np.sum(list(known), axis=0)

    @functools.cached_property
    def _sample(self) -> np.ndarray:
        """Each entry's values in random games, in order."""
        batch, random = SeatBatch(self.inputs.game, _SAMPLE_GAMES), np.random.default_rng(0)
        batch.reset(0)
        memories, rows = [Memory() for _ in range(_SAMPLE_GAMES)], []
        for _ in range(_SAMPLE_STEPS):
            seen = batch.observations()
            frames, numbers = self.inputs.frame_of(
                seen["observation"], seen["action_mask"], memories
            )
            rows.append(_flat(frames))
            chosen = (random.random(numbers.shape) * (numbers >= 0)).argmax(axis=1)
            for memory, action in zip(memories, chosen, strict=True):
                memory.played(action)
            over = np.flatnonzero(batch.step(numbers[np.arange(len(chosen)), chosen])[1])
            batch.restart(over)
            for row in over:
                memories[row] = Memory()
        return np.sort(np.concatenate(rows), axis=0)


def _are_positions(game: Game, frames: Any) -> bool:
    """A packed observation is exact: it must be just what the position that it states shows."""
    layout = game.layout
    values = frames["observation"] if isinstance(frames, Mapping) else frames
    masks = frames["action_mask"] if isinstance(frames, Mapping) else values[:, layout.size :]
    if values.shape[1] == layout.size + game.num_actions:  # FlatObservation
        values = (values[:, : layout.size] * layout.scale).round(3)
    try:
        states = game.restore(values)
    except LogikatoError:
        return False
    again = np.zeros(values.shape, np.int8)
    for row, seat in enumerate(values[:, layout["seat"].start].tolist()):
        game.batches.observe_one(states[row : row + 1], game.lookup, int(seat), again[row])
    narrower = masks.shape[1] == 0 or ((masks == 0) | (masks == game.masks(states))).all()
    return np.array_equal(again, values) and bool(narrower)


def _newest_frames(stored: Any, space: Any) -> Any:
    if isinstance(stored, Mapping):
        return {key: _newest_frames(stored[key], space[key]) for key in space}
    return stored[:_ROWS, ..., -space.shape[-1] :] if space.shape else stored[:_ROWS]


def _flat(batch: Any) -> np.ndarray:
    if isinstance(batch, Mapping):
        return np.hstack([_flat(batch[key]) for key in sorted(batch)])
    return np.array(batch, np.float32).reshape(len(batch), -1)
