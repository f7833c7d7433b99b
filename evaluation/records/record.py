"""Game records: JSON Lines, one game a line. A game is its config, its seed and its actions."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StrictInt

from ...configs import config_from_dict
from ...encoding import Game, Move, Position, load_encoding, load_game
from ...encoding.position import EncodedPosition
from ...encoding.words import Action
from ...errors import LogikatoError, check_version
from ...files import read_text, write_atomically
from ...validation import validate

FORMAT_VERSION = 1
WORDS_VERSION = 2  # for a game with own words, in which an action may be a move
MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_GAMES = 100_000  # that one evaluation records
MAX_LINE_CHARACTERS = 1_000_000


def _action(given: Any) -> Action:
    if type(given) not in (int, dict):
        raise ValueError("an action is a valid integer, or a move without a number")
    return given


class Record(BaseModel):
    """Other keys are kept as they are. With `forfeit`, the seat then to move gave up."""

    model_config = ConfigDict(extra="allow")

    format_version: StrictInt = FORMAT_VERSION
    config: dict[str, Any]
    catalogue_fingerprint: str | None = None
    seed: Annotated[StrictInt, Field(ge=0, lt=1 << 63)]
    agents: list[str]
    actions: list[Annotated[Action, PlainValidator(_action)]]
    forfeit: bool = False
    finished: bool = True
    returns: list[float]

    @classmethod
    def of(
        cls,
        game: Any,
        seed: int,
        agents: Iterable[str],
        actions: Iterable[Any],
        returns: Iterable[float],
        **more: Any,
    ) -> "Record":
        """`agents` and `returns` are by seat.

        `game` may be the env in which it was played; `actions` then have that env's numbers.
        """
        encoding, game = load_encoding(game, more.pop("encoding", None)), load_game(game)
        if encoding:
            actions = _packed(actions, EncodedPosition(encoding, seed))
        actions = list(actions)
        if any(isinstance(action, str) for action in actions):
            raise LogikatoError(
                "a record needs the ruling on own words: keep env.packed_action(words)"
            )
        return cls(
            format_version=WORDS_VERSION if game.takes_words else FORMAT_VERSION,
            config=config_of(game),
            catalogue_fingerprint=game.fingerprint,
            seed=int(seed),
            agents=list(agents),
            actions=[action if isinstance(action, dict) else int(action) for action in actions],
            returns=[float(value) for value in returns],
            **more,
        )

    def game(self, /, **overrides: Any) -> Game:
        """The record's game. Override the option that names a file if that has moved."""
        game = load_game(config_from_dict(self.config), **overrides)
        if game.fingerprint and game.fingerprint != self.catalogue_fingerprint:
            kind = game.config.file_option
            raise LogikatoError(f"the game was played with another {kind}, or before an edit")
        return game


def _packed(actions: Iterable[int], position: Position) -> Iterator[int]:
    for action in actions:
        yield position.packed_action(action)
        position.play(action)


def config_of(game: Game) -> dict[str, Any]:
    """A config as records and results state it: its name and its rules."""
    return {"name": game.config.name, **game.config.rules()}


class Step(NamedTuple):
    """A position, and what is played there; None for both at the end."""

    position: Position
    action: Any
    move: Move | None


def replay(record: Record, game: Game | None = None) -> Iterator[Step]:
    """Each position in turn, each an object of its own. Raises if the record is wrong."""
    position = Position(game or record.game(), record.seed)
    for action in _checked_actions(record, position):
        yield Step(position.copy(), action, position.describe(action))
    yield Step(position, None, None)


def check(record: Record, game: Game | None = None) -> None:
    """Raise unless every action is legal and the game ends as the record says."""
    for _ in _checked_actions(record, Position(game or record.game(), record.seed)):
        pass


def check_all(records: Iterable[Record], source: str, /, **overrides: Any) -> None:
    """`check` for each record; an error names `source` and the game's number, from 1."""
    games: dict[str, Game] = {}
    for number, record in enumerate(records, 1):
        key = repr((record.config, record.catalogue_fingerprint))
        try:
            games[key] = games.get(key) or record.game(**overrides)
            check(record, games[key])
        except LogikatoError as error:
            raise LogikatoError(f"{source}, game {number}: {error}") from None


def _checked_actions(record: Record, position: Position) -> Iterator[Action]:
    players = position.game.players
    if not len(record.agents) == len(record.returns) == players:
        raise LogikatoError(f"agents and returns must each have {players} entries")
    returns = np.zeros(players)
    for number, action in enumerate(record.actions, 1):
        try:
            if isinstance(action, dict) or not position.allows(action):
                position.describe(action)
        except LogikatoError as error:
            raise LogikatoError(f"move {number}: {error}") from None
        yield action
        if position.play(action):
            returns += position.rewards
    if record.forfeit:
        position.forfeit()
        returns += position.rewards
    if record.finished and position.to_move is not None:
        raise LogikatoError(
            f"the game is cut off: it is not over after {len(record.actions)} moves"
        )
    if not np.allclose(returns, record.returns, atol=1e-6):
        raise LogikatoError(f"the moves give the returns {returns.tolist()}, not {record.returns}")


def require_room(path: str | Path, games: int) -> None:
    """Raise before the games are played if they could not be recorded."""
    if games > MAX_GAMES:
        raise LogikatoError(f"{games:,} games are too many to record: the limit is {MAX_GAMES:,}")
    folder = next(each for each in Path(path).absolute().parents if each.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise LogikatoError(f"cannot write {path}: {folder} is not a folder that you may write to")


def write_records(path: str | Path, records: Iterable[Record]) -> None:
    """Write a line for each game. The file is replaced whole, or not at all."""
    content = "".join(record.model_dump_json() + "\n" for record in records).encode()
    if len(content) > MAX_FILE_BYTES:
        raise LogikatoError(f"records {path} would exceed {MAX_FILE_BYTES:,} bytes; record fewer")
    write_atomically(path, content)


def read_records(path: str | Path) -> list[Record]:
    """The games of a file. `replay` checks one against the rules."""
    return parse_records(read_text(path, "records", MAX_FILE_BYTES), f"records {path}")


def parse_records(text: str, source: str) -> list[Record]:
    records = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                records.append(_parse_line(line))
        except LogikatoError as error:
            raise LogikatoError(f"{source}, line {number}: {error}") from None
    if not records:
        raise LogikatoError(f"{source} hold no game")
    return records


def _parse_line(line: str) -> Record:
    if len(line) > MAX_LINE_CHARACTERS:
        raise LogikatoError(f"too long: the limit is {MAX_LINE_CHARACTERS:,} characters")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise LogikatoError("cut off, or not one JSON object a line") from None
    if not isinstance(fields, dict) or "format_version" not in fields:
        raise LogikatoError("not a game record: it has no format_version")
    if fields["format_version"] != FORMAT_VERSION:
        check_version("the record", fields["format_version"], WORDS_VERSION)
    return validate(Record, fields)
