"""All games of one server: opening them, finding a token's seat, and resuming them from disk."""

import time
from collections.abc import Mapping

from ..limits import Limits
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..storage.damage import decoding
from ..storage.database import Database
from ..storage.stored_games import StoredGame, add_game, read_game, read_seat
from .pace import Pace
from .room import Room

_FINISHED_SECONDS = 60  # How long a finished game stays in memory.


class RoomRegistry:
    """The rooms that are in use. The others exist only in the database until a request needs them.

    Args:
        database: The server's data file.
        playables: The configs on offer, by name.
        limits: How many games may be open, and for how long.
        pace: How long agents' moves take. By default, they take as long as the agents do.
    """

    def __init__(
        self,
        database: Database,
        playables: Mapping[str, PlayableConfig],
        limits: Limits,
        pace: Pace | None = None,
    ) -> None:
        self.database = database
        self.playables = playables
        self.limits = limits
        self.is_closing = False
        self._pace = pace or Pace()
        self._rooms: dict[str, Room] = {}
        self._games_being_stored = 0

    async def open(self, stored: StoredGame) -> None:
        """Store a new game and start it, unless the server is full."""
        self._drop_idle_rooms()
        open_games = sum(not room.is_over for room in self._rooms.values())
        if open_games + self._games_being_stored >= self.limits.open_games:
            message = f"the server is full: the limit is {self.limits.open_games} open games"
            raise RefusalError(429, "full", message)
        self._games_being_stored += 1
        try:
            await add_game(self.database, stored)
        finally:
            self._games_being_stored -= 1
        self.room(stored.id)

    def seat_of(self, token: str) -> tuple[Room, int]:
        """Return the room and the seat that `token` opens."""
        # The database is asked each time, so that a withdrawn token stops working at once.
        row = read_seat(self.database, token)
        if row is None:
            raise RefusalError(401, "unknown_token", "this token opens no seat")
        return self.room(row["game"]), row["seat"]

    def room(self, game_id: str) -> Room:
        """Return the room of a stored game, and let its agents move."""
        room = self._rooms.get(game_id)
        if room is None or room.is_outdated:
            self._drop_idle_rooms()
            room = self._resume(game_id)
            self._rooms[game_id] = room
        room.touched_at = time.monotonic()
        room.wake_agents()
        return room

    def playable_for(self, stored: StoredGame) -> PlayableConfig | None:
        """Return a stored game's config, or None unless its rules and agents are on offer."""
        playable = self.playables.get(stored.config["name"])
        if playable is None or not stored.is_game_of(playable.host.game):
            return None
        agents = {seat.agent for seat in stored.seats if seat.agent}
        return playable if agents <= playable.opponents.keys() else None

    def close(self) -> None:
        """Answer everyone who waits for news, so that the server can stop."""
        self.is_closing = True
        for room in self._rooms.values():
            room.announce()

    def _resume(self, game_id: str) -> Room:
        with decoding(self.database.path):
            stored = read_game(self.database, game_id)
            playable = self.playable_for(stored)
            if playable is None:
                message = (
                    "this game needs a config or an agent that the server was not started with"
                )
                raise RefusalError(410, "not_offered", message)
            return Room(self.database, stored, playable, self._pace)

    def _drop_idle_rooms(self) -> None:
        now = time.monotonic()
        for game_id, room in list(self._rooms.items()):
            kept_seconds = _FINISHED_SECONDS if room.is_over else self.limits.idle_seconds
            if now - room.touched_at > kept_seconds:
                del self._rooms[game_id]
