"""Records as arrays, for imitation and offline learning."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from ...encoding import Game, Position, load_encoding
from ...encoding.position import EncodedPosition
from ...errors import LogikatoError
from ...ids import PACKED
from ...validation import Whole, checked
from .files import read_records
from .record import Record, check_all

MAX_BYTES = 2 * 1024**3


class Dataset(NamedTuple):
    """Arrays with a row for each move, in the order of play.

    Attributes:
        observations: What the mover saw, as envs show it. For `tokens`, a dict of arrays.
        masks: The mover's legal actions.
        actions: The action played, in the encoding's numbers.
        returns: What the mover was paid from this move on, undiscounted.
        seats: The mover's seat.
        games: The index of the record.
        finished: False if the game was broken off, so that `returns` is incomplete.
    """

    observations: np.ndarray | dict[str, np.ndarray]
    masks: np.ndarray
    actions: np.ndarray
    returns: np.ndarray
    seats: np.ndarray
    games: np.ndarray
    finished: np.ndarray


@checked
def to_arrays(
    records: str | Path | Record | Iterable[Record],
    encoding: str = PACKED,
    max_bytes: Annotated[Whole, Field(ge=1)] = MAX_BYTES,
    **overrides: Any,
) -> Dataset:
    """Turn recorded games into arrays. A forfeit is no move, but counts in the returns.

    Args:
        records: A file of records, one record or several. They must share one config.
        encoding: "packed", "aligned" or "tokens".
        max_bytes: The most memory that the arrays may take; 2 GiB by default.
        **overrides: Options such as `catalogue` for a file that has moved, or `house_rule`.

    Returns:
        The moves of all games.

    Raises:
        LogikatoError: If a record breaks the rules, has open questions or has another config
            than the first, or if the arrays would be too large.
    """
    records = _as_list(records)
    game = _shared_game(records, overrides)
    if any(isinstance(action, dict) for record in records for action in record.actions):
        raise LogikatoError("these records have moves in own words, which have no action number")
    chosen = load_encoding(game, encoding)
    position = EncodedPosition(chosen, 0) if chosen else Position(game, 0)
    data = _empty_dataset(position, sum(len(record.actions) for record in records), max_bytes)
    check_all(records, "records", **overrides)

    row = 0
    for number, record in enumerate(records):
        position.start(record.seed)
        still_to_come = np.array(record.returns)
        for action in record.actions:
            seat = position.to_move or 0
            shown = position.observe(seat)
            if chosen:
                legal = np.flatnonzero(shown["action_mask"]).tolist()
                action = next(
                    encoded for encoded in legal if position.packed_action(encoded) == action
                )
            fields = zip(_arrays(data.observations), _arrays(shown["observation"]), strict=True)
            for array, field in fields:
                array[row] = field
            data.masks[row] = shown["action_mask"]
            data.actions[row] = action
            data.returns[row] = still_to_come[seat]
            data.seats[row] = seat
            data.games[row] = number
            data.finished[row] = record.finished
            if position.play(action):
                still_to_come -= position.rewards
            row += 1
    return data


def _as_list(records: str | Path | Record | Iterable[Record]) -> list[Record]:
    if isinstance(records, str | os.PathLike):
        return read_records(records)
    if isinstance(records, Record) or not isinstance(records, Iterable):
        records = [records]
    records = list(records)
    for record in records:
        if not isinstance(record, Record):
            raise LogikatoError(f"records are a path or Records, not {record!r:.60}")
    if not records:
        raise LogikatoError("there are no records")
    return records


def _shared_game(records: list[Record], overrides: dict[str, Any]) -> Game:
    game = records[0].game(**overrides)
    # A config's name and the place of its file change no array.
    ignored = dict.fromkeys(["name", str(game.config.file_option)])

    def rules_of(record: Record) -> dict[str, Any]:
        return {**record.config, **ignored, "catalogue_fingerprint": record.catalogue_fingerprint}

    first = rules_of(records[0])
    for number, record in enumerate(records, start=1):
        rules = rules_of(record)
        for key in first | rules:
            if first.get(key) != rules.get(key):
                raise LogikatoError(
                    f"records must share one config, but game 1 is {game.config.name!r:.80} and "
                    f"game {number} is {record.config.get('name')!r:.80}, with another {key}"
                )
    return game


def _empty_dataset(position: Position, moves: int, max_bytes: int) -> Dataset:
    """Arrays with room for that many `moves`, shaped like what `position` shows."""
    shown = position.observe(0)
    observation = shown["observation"]
    numbers = [np.zeros((), kind) for kind in (np.int64, np.float32, np.int8, np.int32, np.bool_)]
    others = [shown["action_mask"], *numbers]
    needed = moves * sum(array.nbytes for array in (*_arrays(observation), *others))
    if needed > max_bytes:
        raise LogikatoError(
            f"{moves:,} moves would take {needed:,} bytes, above max_bytes={max_bytes:,}; "
            "convert fewer records at a time"
        )

    def rows_like(array: np.ndarray) -> np.ndarray:
        return np.zeros((moves, *array.shape), array.dtype)

    if isinstance(observation, dict):
        fields = {name: rows_like(field) for name, field in observation.items()}
        return Dataset(fields, *map(rows_like, others))
    return Dataset(rows_like(observation), *map(rows_like, others))


def _arrays(observation: np.ndarray | dict[str, np.ndarray]) -> Iterable[np.ndarray]:
    return observation.values() if isinstance(observation, dict) else [observation]
