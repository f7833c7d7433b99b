"""Games, their seats and their moves as rows of the database."""

import contextlib
import json
import secrets
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from ...encoding import Game, Move, Position
from ...encoding.words import Action
from ...errors import LogikatoError
from ...evaluation.records import Record, config_of
from .. import JsonObject
from .damage import decoding
from .database import Database, Write, token_hash

PERSON = "person"  # What records and reports call a seat without an agent.
RESIGN: Move = {"move": "resign"}
"""The action by which the seat to move gives up. The game ends, as by `Position.forfeit`."""
_MAX_CAUSE_LENGTH = 500


class Seat(NamedTuple):
    """Who sits at one seat.

    Attributes:
        name: What the players are shown.
        agent: The agent's name on the server. Without one, a person sits here.
        token_hash: The hash of the token that opens a person's seat, once it is taken.
        invitation: The code by which a guest takes the seat.
    """

    name: str
    agent: str | None = None
    token_hash: str | None = None
    invitation: str | None = None

    @property
    def is_empty(self) -> bool:
        """Whether the seat still waits for its guest."""
        return self.agent is None and self.token_hash is None

    def shown(self) -> JsonObject:
        """Return what every player may know about the seat."""
        return {"name": self.name, "is_agent": self.agent is not None, "is_empty": self.is_empty}


class Decision(NamedTuple):
    """A seat's choice of a move.

    Attributes:
        action: An action's number, a move that has none, or an agent's words before their ruling.
        seconds: How long the person or agent took.
        probabilities: An agent's probability of each action that it might have chosen.
    """

    action: Any
    seconds: float | None = None
    probabilities: dict[int, float] | None = None


@dataclass
class StoredGame:
    """All that is fixed when a game begins.

    In a study, it is the game with this `number` of this `participant`. Practice has the number 0.
    """

    config: JsonObject
    catalogue_fingerprint: str | None
    seed: int
    seats: list[Seat]
    show_facts: bool = False
    participant: str | None = None
    number: int | None = None
    created_at: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def of(cls, game: Game, seed: int, seats: list[Seat], **fields: Any) -> Self:
        """Return a new game by the rules of `game`. `fields` are the optional attributes."""
        return cls(config_of(game), game.fingerprint, seed, seats, **fields)

    def is_game_of(self, game: Game) -> bool:
        """Return whether `game` has the same rules. Its catalogue's file may have moved."""
        stored_file = self.config.get(game.config.file_option or "")
        rules = game.config.rules_with_file(stored_file) | {"name": self.config["name"]}
        return rules == self.config and game.fingerprint == self.catalogue_fingerprint

    def replay(self, actions: list[Action], game: Game, **extras: Any) -> tuple[Position, Record]:
        """Return the position after `actions` in `game`, and the record, with any `extras`."""
        if not self.is_game_of(game):
            raise LogikatoError("a stored game was played with other rules or another catalogue")
        has_resigned = RESIGN in actions[-1:]
        if has_resigned:
            actions = actions[:-1]
        position = Position(game, self.seed)
        returns = np.zeros(game.players)
        for action in actions:
            if position.play(action):
                returns += position.rewards
        if has_resigned:
            position.forfeit()
            returns += position.rewards

        agents = [seat.agent or PERSON for seat in self.seats]
        extras |= {"finished": position.to_move is None, "forfeit": has_resigned}
        record = Record.of(game, self.seed, agents, actions, returns, **extras)
        return position, record


@contextlib.contextmanager
def open_for_playing(path: Path) -> Iterator[Database]:
    """Open the data file of `logikato play`. A study's file is refused."""
    with Database(path) as database:
        if database.setting("study"):
            raise LogikatoError(f"{path} holds a study; choose another --data")
        yield database


def add_game(database: Database, game: StoredGame) -> Write[None]:
    """Store a new game with its seats."""

    def change(connection: sqlite3.Connection) -> None:
        connection.execute(
            "INSERT INTO games VALUES (:id, :config, :catalogue_fingerprint, :seed, :show_facts, "
            ":created_at, :participant, :number)",
            vars(game) | {"config": json.dumps(game.config)},
        )
        connection.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            [(game.id, number, *seat) for number, seat in enumerate(game.seats)],
        )

    return database.write(change)


def add_move(database: Database, game_id: str, step: int, seat: int, decision: Decision) -> Write:
    """Store the decision of `seat`. If the game has a move at `step`, it is an `IntegrityError`."""
    action, seconds, probabilities = decision
    return database.execute(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
        game_id,
        step,
        seat,
        json.dumps(action) if isinstance(action, dict) else action,  # SQLite's columns take both.
        time.time(),
        seconds,
        json.dumps(probabilities) if probabilities else None,
    )


def add_failure(database: Database, game_id: str, cause: str) -> Write:
    """Store that a game has ended because its agent failed, for this `cause`."""
    message = cause[:_MAX_CAUSE_LENGTH].encode(errors="replace").decode()
    statement = "INSERT OR IGNORE INTO failures VALUES (?, ?, ?)"
    return database.execute(statement, game_id, message, time.time())


def read_failure(database: Database, game_id: str) -> str | None:
    """Return why a game's agent failed, or None if it did not."""
    return database.value("SELECT message FROM failures WHERE game = ?", game_id)


def read_seat(database: Database, token: str) -> sqlite3.Row | None:
    """Return the `game` and the `seat` that `token` opens, or None."""
    return database.row("SELECT game, seat FROM seats WHERE token_hash = ?", token_hash(token))


def read_game(database: Database, game_id: str) -> StoredGame:
    """Return the game with this id."""
    query = "SELECT name, agent, token_hash, invitation FROM seats WHERE game = ? ORDER BY seat"
    with decoding(database.path):
        seats = [Seat(*row) for row in database.read(query, game_id)]
        (row,) = database.read("SELECT * FROM games WHERE id = ?", game_id)
        game = StoredGame(**row, seats=seats)
        game.config = json.loads(row["config"])
        game.show_facts = bool(game.show_facts)
        if len(seats) != game.config["players"]:
            raise ValueError(f"game {game_id} lacks a seat")
    return game


def read_games(database: Database) -> list[StoredGame]:
    """Return all games, oldest first."""
    rows = database.read("SELECT id FROM games ORDER BY created_at, rowid")
    return [read_game(database, game_id) for (game_id,) in rows]


def read_moves(database: Database, game_id: str) -> list[sqlite3.Row]:
    """Return a game's rows of the table `moves`, in order."""
    return database.read("SELECT * FROM moves WHERE game = ? ORDER BY step", game_id)


def read_actions(database: Database, game_id: str) -> list[Action]:
    """Return a game's actions, in order."""
    actions = [move["action"] for move in read_moves(database, game_id)]
    return [dict(json.loads(action)) if isinstance(action, str) else action for action in actions]
