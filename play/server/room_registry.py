"""All games of one server: opening them, finding a token's seat, and resuming from disk."""

import asyncio
import time
from collections.abc import Mapping

from ..limits import Limits
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..storage.damage import decoding
from ..storage.database import Database, token_hash
from ..storage.stored_games import StoredGame, add_game, read_game, read_seat
from .room import Patience, Room

_FINISHED_SECONDS = 60  # how long a finished game stays in memory


class RoomRegistry:
    """`agent_seconds` is the least time that an agent's move takes."""

    def __init__(
        self,
        database: Database,
        playables: Mapping[str, PlayableConfig],
        limits: Limits | None = None,
        agent_seconds: float = 0,
        patience: Patience | None = None,
    ) -> None:
        self.database, self.playables, self.limits = database, playables, limits or Limits()
        self._agent_seconds, self._patience = agent_seconds, patience
        self._rooms: dict[str, Room] = {}
        self._opening = 0
        self.is_closing = False

    async def open(self, stored: StoredGame) -> Room:
        self._sweep()
        running = sum(not room.is_over for room in self._rooms.values())
        if running + self._opening >= self.limits.open_games:
            message = f"the server is full: the limit is {self.limits.open_games} open games"
            raise RefusalError(429, "full", message)
        self._opening += 1
        try:
            await asyncio.wrap_future(add_game(self.database, stored))
        finally:
            self._opening -= 1
        return self.room(stored.id)

    def seat_of(self, token: str) -> tuple[Room, int]:
        # Asked of the database each time, so that a deleted participant's token stops at once.
        if held := read_seat(self.database, token):
            return self.room(held[0]), held[1]
        raise RefusalError(401, "unknown_token", "this token opens no seat")

    def room(self, id: str) -> Room:
        room = self._rooms.get(id)
        if room is None or room.is_outdated:
            self._sweep()
            with decoding(self.database.path):
                room = self._rooms[id] = self._resume(read_game(self.database, id))
        room.touched_at = time.monotonic()
        room.wake_agents()
        return room

    def joined_with(self, invitation: str, key: str) -> str | None:
        """The token that `key` got for this invitation; None if the seat is still empty."""
        rows = self.database.read("SELECT token_hash FROM seats WHERE invitation = ?", invitation)
        if not rows:
            message = "this invitation is damaged or unknown here; ask for the link again"
            raise RefusalError(404, "bad_invitation", message)
        holder, token = rows[0]["token_hash"], self.database.derive("guest", invitation, key)
        if holder not in (None, token_hash(token)):
            raise RefusalError(409, "taken", "this invitation is used up")
        return token if holder else None

    async def join(self, invitation: str, key: str, name: str) -> str:
        """Exchange an invitation for its seat's token. Only the first `key` ever gets one."""
        token = self.database.derive("guest", invitation, key)
        await asyncio.wrap_future(
            self.database.execute(
                "UPDATE seats SET token_hash = ?, name = ? "
                "WHERE invitation = ? AND token_hash IS NULL",
                *(token_hash(token), name, invitation),
            )
        )
        self.joined_with(invitation, key)  # refuses, unless the seat is now this key's
        room, _ = self.seat_of(token)
        room.stored.seats = read_game(self.database, room.stored.id).seats
        room.announce()
        return token

    def close(self) -> None:
        """Answer everyone who waits for news, so that the server can stop."""
        self.is_closing = True
        for room in self._rooms.values():
            room.announce()

    def playable_for(self, stored: StoredGame) -> PlayableConfig | None:
        """None unless the server offers this game's rules and agents."""
        playable = self.playables.get(stored.config["name"])
        agents = {seat.agent for seat in stored.seats if seat.agent}
        if playable is None or not stored.is_game_of(playable.host.game):
            return None
        return playable if agents <= playable.opponents.keys() else None

    def _resume(self, stored: StoredGame) -> Room:
        if playable := self.playable_for(stored):
            return Room(self.database, stored, playable, self._agent_seconds, self._patience)
        message = "this game needs a config or an agent that the server was not started with"
        raise RefusalError(410, "not_offered", message)

    def _sweep(self) -> None:
        now = time.monotonic()
        for id, room in list(self._rooms.items()):
            patience = _FINISHED_SECONDS if room.is_over else self.limits.idle_seconds
            if now - room.touched_at > patience:
                del self._rooms[id]
