"""Games, their seats and their moves as rows of the database."""

import json
import secrets
import sqlite3
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...encoding import Game, Position, load_game
from ...encoding.words import Action
from ...errors import LogikatoError
from ...evaluation.records import Record, config_of
from .damage import decoding
from .database import Database, token_hash

PERSON = "person"


class Seat(NamedTuple):
    """`name` is what the players are shown. Without `agent`, a person sits here."""

    name: str
    agent: str | None = None
    token_hash: str | None = None
    invitation: str | None = None

    @property
    def is_empty(self) -> bool:
        return self.agent is None and self.token_hash is None

    def shown(self) -> dict[str, Any]:
        return {"name": self.name, "is_agent": self.agent is not None, "is_empty": self.is_empty}


class Decision(NamedTuple):
    action: Any  # a number, a move that has none, or an agent's words that await their ruling
    seconds: float | None = None
    probabilities: dict[int, float] | None = None


@dataclass
class StoredGame:
    """All that is fixed when a game begins. In a study, `number` 0 is the practice game."""

    config: dict[str, Any]
    catalogue_fingerprint: str | None
    seed: int
    seats: list[Seat]
    show_facts: bool = False
    participant: str | None = None
    number: int | None = None
    created_at: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def of(cls, game: Game, seed: int, seats: list[Seat], **more: Any) -> "StoredGame":
        return cls(config_of(game), game.fingerprint, seed, seats, **more)

    def is_game_of(self, game: Game) -> bool:
        """Whether `game` has the same rules. Its file of playing material may have moved."""
        path = self.config.get(game.config.file_option or "")
        same_rules = {
            **game.config.rules_with_file(path),
            "name": self.config["name"],
        } == self.config
        return same_rules and game.fingerprint == self.catalogue_fingerprint

    def position_after(self, actions: list[Action], game: Game) -> Position:
        position = Position(game, self.seed)
        for action in actions:
            position.play(action)
        return position

    def record(self, actions: list[Action], game: Game | None = None, **more: Any) -> Record:
        game = game or load_game(self.config)
        if not self.is_game_of(game):
            raise LogikatoError("a stored game was played with other rules or another catalogue")
        position, returns = Position(game, self.seed), np.zeros(game.players)
        for action in actions:
            if position.play(action):
                returns += position.rewards
        agents = [seat.agent or PERSON for seat in self.seats]
        finished = position.to_move is None
        return Record.of(game, self.seed, agents, actions, returns, finished=finished, **more)


def open_for_playing(path: Path) -> Database:
    """A study's file must hold no game without a participant."""
    database = Database(path)
    if database.setting("study"):
        database.close()
        raise LogikatoError(f"{path} holds a study; choose another --data")
    return database


def add_game(database: Database, game: StoredGame) -> Future[None]:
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


def add_move(database: Database, game: str, step: int, seat: int, made: Decision) -> Future[int]:
    """The key (game, step) makes a second move at one step fail, whoever sends it."""
    probabilities = json.dumps(made.probabilities) if made.probabilities else None
    # SQLite lets the column hold the JSON of a move that has no number.
    action = json.dumps(made.action) if isinstance(made.action, dict) else made.action
    values = game, step, seat, action, time.time(), made.seconds, probabilities
    return database.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", *values)


def add_failure(database: Database, game: str, cause: str) -> Future[int]:
    """The game's agent has been given up."""
    values = game, cause[:500].encode(errors="replace").decode(), time.time()
    return database.execute("INSERT OR IGNORE INTO failures VALUES (?, ?, ?)", *values)


def read_failure(database: Database, game: str) -> str | None:
    rows = database.read("SELECT message FROM failures WHERE game = ?", game)
    return rows[0]["message"] if rows else None


def read_seat(database: Database, token: str) -> tuple[str, int] | None:
    """The game and the seat that a token opens."""
    rows = database.read("SELECT game, seat FROM seats WHERE token_hash = ?", token_hash(token))
    return (rows[0]["game"], rows[0]["seat"]) if rows else None


def read_game(database: Database, id: str) -> StoredGame:
    query = "SELECT name, agent, token_hash, invitation FROM seats WHERE game = ? ORDER BY seat"
    with decoding(database.path):
        (row,) = database.read("SELECT * FROM games WHERE id = ?", id)
        seats, config = (
            [Seat(*seat) for seat in database.read(query, id)],
            json.loads(row["config"]),
        )
        if len(seats) != config["players"]:
            raise ValueError(f"game {id} lacks a seat")
        decoded = {"config": config, "show_facts": bool(row["show_facts"])}
        return StoredGame(**(dict(row) | decoded), seats=seats)


def read_games(database: Database) -> list[StoredGame]:
    rows = database.read("SELECT id FROM games ORDER BY created_at, rowid")
    return [read_game(database, row["id"]) for row in rows]


def read_moves(database: Database, game: str) -> list[sqlite3.Row]:
    return database.read("SELECT * FROM moves WHERE game = ? ORDER BY step", game)


def read_actions(database: Database, game: str) -> list[Action]:
    return list(map(action_of, read_moves(database, game)))


def action_of(move: sqlite3.Row) -> Action:
    return dict(json.loads(action)) if isinstance(action := move["action"], str) else action
