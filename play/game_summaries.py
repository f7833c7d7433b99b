"""A stored game in brief, for the lobby's list. Looking opens no room, and wakes no agent."""

from typing import Any

from ..encoding import Position
from .damage import decoding
from .database import token_hash
from .room_registry import RoomRegistry
from .stored_games import read_actions, read_game


def game_summary(rooms: RoomRegistry, token: str) -> dict[str, Any] | None:
    """None for an unknown token. `view` is None if the server cannot go on with the game."""
    query = "SELECT game, seat FROM seats WHERE token_hash = ?"
    if not (rows := rooms.database.read(query, token_hash(token))):
        return None
    id, seat = rows[0]
    stored, view = read_game(rooms.database, id), None
    with decoding(rooms.database.path):
        actions = read_actions(rooms.database, id)
        if playable := rooms.playable_for(stored):
            position = Position(playable.host.game, stored.seed)
            for action in actions:
                position.play(action)
            seen = position.view(seat)
            view = {key: seen[key] for key in ("phase", "to_move", "winners")}
    return {
        "config": stored.config["name"],
        "created_at": stored.created_at,
        "seat": seat,
        "seats": [
            {"name": each.name, "is_agent": each.agent is not None, "is_empty": each.is_empty}
            for each in stored.seats
        ],
        "step": len(actions),
        "view": view,
    }
