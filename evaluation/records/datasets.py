"""Records as arrays, for imitation and offline learning."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from ...encoding import Encoding, Game, Position, load_encoding
from ...encoding.position import EncodedPosition
from ...errors import LogikatoError, check_range
from ...ids import PACKED
from .record import Record, check_all, read_records

MAX_BYTES = 2 * 1024**3


class Dataset(NamedTuple):
    """A row per move, in the order of play."""

    observations: Any  # the mover's, as envs show them: an array, or for `tokens` a dict of them
    masks: np.ndarray
    actions: np.ndarray  # in the encoding's numbers
    returns: np.ndarray  # what the mover was paid from this move on, undiscounted
    seats: np.ndarray
    games: np.ndarray  # the index of the record
    finished: np.ndarray  # False if the game was broken off, so that `returns` is incomplete


def to_arrays(
    records: str | Path | Record | Iterable[Record],
    encoding: str = PACKED,
    max_bytes: int = MAX_BYTES,
    **overrides: Any,
) -> Dataset:
    """The moves of a records file or of `Record` objects, which must share one config.

    A forfeit is no move, but counts in the returns. `overrides` name a house rule or a moved file.
    """
    check_range("max_bytes", max_bytes, 1, 1 << 62)
    listed = _listed(records)
    game = _game_of(listed, overrides)
    if any(isinstance(action, dict) for record in listed for action in record.actions):
        raise LogikatoError("these records have moves in own words, which have no action number")
    shown = load_encoding(game, encoding)
    data = _blank(game, shown, sum(len(record.actions) for record in listed), max_bytes)
    check_all(listed, "records", **overrides)
    position, row = EncodedPosition(shown, 0) if shown else Position(game, 0), 0
    for number, record in enumerate(listed):
        position.start(record.seed)
        to_come = np.array(record.returns)
        for action in cast(list[int], record.actions):
            seat = position.to_move or 0
            seen = position.observe(seat)
            for array, value in _paired(data.observations, seen["observation"]):
                array[row] = value
            if shown:
                legal = np.flatnonzero(seen["action_mask"]).tolist()
                action = next(each for each in legal if position.packed_action(each) == action)
            data.masks[row], data.actions[row] = seen["action_mask"], action
            data.returns[row], data.seats[row] = to_come[seat], seat
            data.games[row], data.finished[row] = number, record.finished
            if position.play(action):
                to_come -= position.rewards
            row += 1
    return data


def _listed(records: Any) -> list[Record]:
    if isinstance(records, str | os.PathLike):
        return read_records(os.fspath(records))
    is_many = isinstance(records, Iterable) and not isinstance(records, Record)
    listed = list(records) if is_many else [records]
    for each in listed:
        if not isinstance(each, Record):
            raise LogikatoError(f"records are a path or Records, not {each!r:.60}")
    if not listed:
        raise LogikatoError("there are no records")
    return listed


def _game_of(records: list[Record], overrides: dict[str, Any]) -> Game:
    game = records[0].game(**overrides)
    # A config's name and the place of its file change no array.
    ignored = ("name", game.config.file_option)
    kinds = (
        {key: value for key, value in record.config.items() if key not in ignored}
        | {"catalogue_fingerprint": record.catalogue_fingerprint}
        for record in records
    )
    first = next(kinds)
    for number, kind in enumerate(kinds, 1):
        if keys := [key for key in first | kind if first.get(key) != kind.get(key)]:
            one, other = (records[each].config.get("name") for each in (0, number))
            raise LogikatoError(
                f"records must share one config, but game 1 is {one!r:.80} and game {number + 1} "
                f"is {other!r:.80}, with another {keys[0]}"
            )
    return game


def _blank(game: Game, shown: Encoding | None, moves: int, max_bytes: int) -> Dataset:
    def rows(count: int) -> Dataset:
        observations: Any = np.zeros((count, game.layout.size), np.int8)
        if shown and shown.is_flat:
            observations = np.zeros((count, shown.size), np.float32)
        elif shown:
            observations = {f.name: np.zeros((count, *f.shape), f.dtype) for f in shown.fields}
        masks = np.zeros((count, (shown or game).num_actions), np.int8)
        kinds = np.int64, np.float32, np.int8, np.int32, np.bool_
        return Dataset(observations, masks, *(np.zeros(count, kind) for kind in kinds))

    observations, *others = rows(1)
    arrays = [*others, *(array for array, _ in _paired(observations, observations))]
    if (needed := moves * sum(array.nbytes for array in arrays)) > max_bytes:
        raise LogikatoError(
            f"{moves:,} moves would take {needed:,} bytes, above max_bytes={max_bytes:,}; "
            "convert fewer records at a time"
        )
    return rows(moves)


def _paired(arrays: Any, values: Any) -> list[tuple[np.ndarray, np.ndarray]]:
    if isinstance(arrays, dict):
        return [(array, values[name]) for name, array in arrays.items()]
    return [(arrays, values)]
