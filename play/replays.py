"""Stepping through a game, with what an agent would have preferred at each move."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..encoding import load_game
from ..encoding.words import Action
from ..errors import LogikatoError
from ..evaluation.records import Record, read_records
from ..files import is_file
from . import JsonObject
from .live_game import LiveGame
from .opponents import Opponent
from .playable import PlayableConfig
from .refusal import RefusalError
from .storage.damage import decoding
from .storage.database import Database
from .storage.stored_games import RESIGN, read_actions, read_games

SHOWN_PREFERENCES = 5
_SQLITE_HEADER = b"SQLite format 3\0"


def read_replayable(path: Path, /, **overrides: Any) -> list[Record]:
    """Return the games of a records file, or of the data file of `play` or a study.

    `overrides` change a data file's configs, such as the path of a catalogue that has moved.
    """
    if not _is_database(path):
        return read_records(path)
    records = []
    with Database(path, create=False) as database, decoding(path):
        for stored in read_games(database):
            game = load_game(stored.config, **overrides)
            _, record = stored.replay(read_actions(database, stored.id), game)
            records.append(record)
    if not records:
        raise LogikatoError(f"{path} holds no game yet")
    return records


class Replay(NamedTuple):
    """A game as the replay viewer asks for it.

    Attributes:
        playable: Its config, whose agents can advise.
        seed: Its deal.
        actions: What was played.
        names: What each seat is called.
        viewer: The one seat from which all is shown. If None, it is always the seat to move.
    """

    playable: PlayableConfig
    seed: int
    actions: Sequence[Action]
    names: Sequence[str]
    viewer: int | None = None

    def overview(self) -> JsonObject:
        """Return what the page needs before its first step."""
        return {
            "steps": len(self.actions),
            "names": self.names,
            "viewer": self.viewer,
            "agents": list(self.playable.opponents),
            "favourite": self.playable.favourite,
            "materials": self.playable.host.materials(),
        }

    async def at(self, step: int, agent: str) -> JsonObject:
        """Return the position after `step` moves, the `next` event, and the `advice` of `agent`."""
        adviser = self.playable.opponents.get(agent)
        if adviser is None or step > len(self.actions):
            raise RefusalError(404, "not_found", "there is no such step or agent")
        return await asyncio.wrap_future(adviser.threads.submit(self._at, step, adviser))

    def _at(self, step: int, adviser: Opponent) -> JsonObject:
        host = self.playable.host
        seats = range(host.game.players) if self.viewer is None else [self.viewer]
        live = LiveGame(host, self.seed, seats, self.actions[:step])
        seat = (live.to_move or 0) if self.viewer is None else self.viewer
        shown: JsonObject = {"step": step, "view": live.views[seat], "events": live.events(seat)}
        if step < len(self.actions):
            shown["advice"] = _advice(live, adviser, seat, self.actions[step])
            live.play(self.actions[step])
            shown["next"] = live.events(seat)[-1]
        return shown


def _advice(
    live: LiveGame, adviser: Opponent, seat: int, played: Action
) -> list[JsonObject] | None:
    """The adviser's likeliest moves, and the one that was played. None unless `seat` is to move."""
    observation = dict(live.observe(seat))
    if not observation["action_mask"].any():
        return None
    observation.pop("view", None)  # Without it, the adviser cannot answer in words.
    decision = live.ask(adviser, seat, observation)
    probabilities = decision.probabilities or {decision.action: 1.0}
    ranking: list[Any] = sorted(probabilities, key=lambda action: -probabilities[action])
    listed = ranking[:SHOWN_PREFERENCES]
    if played not in listed and played != RESIGN:
        listed.append(played)
    return [
        {
            "move": live.position.describe(action),
            "probability": probabilities[action] if action in ranking else 0.0,
            "rank": ranking.index(action) + 1 if action in ranking else None,
            "played": action == played,
        }
        for action in listed
    ]


def _is_database(path: Path) -> bool:
    if not is_file(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
