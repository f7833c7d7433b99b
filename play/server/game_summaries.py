"""A stored game in brief, for the lobby's list. Looking opens no room, and wakes no agent."""

from typing import Any

from ..storage.damage import decoding
from ..storage.stored_games import read_actions, read_game, read_seat
from .room_registry import RoomRegistry


def game_summary(rooms: RoomRegistry, token: str) -> dict[str, Any] | None:
    """None for an unknown token. `view` is None if the server cannot go on with the game."""
    if (held := read_seat(rooms.database, token)) is None:
        return None
    id, seat = held
    stored, view = read_game(rooms.database, id), None
    with decoding(rooms.database.path):
        actions = read_actions(rooms.database, id)
        if playable := rooms.playable_for(stored):
            seen = stored.position_after(actions, playable.host.game).view(seat)
            view = {key: seen[key] for key in ("phase", "to_move", "winners")}
    return {
        "config": stored.config["name"],
        "created_at": stored.created_at,
        "seat": seat,
        "seats": [each.shown() for each in stored.seats],
        "step": len(actions),
        "view": view,
    }
