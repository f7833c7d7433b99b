"""The server of `logikato play`: choosing a game, inviting people, and looking back at it."""

import asyncio
import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, FastAPI
from pydantic import AfterValidator, Field

from ...errors import LogikatoError
from ...languages import printable
from .. import JsonObject
from ..limits import MAX_LISTED_GAMES, MAX_NAME_LENGTH
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..replays import Replay
from ..storage.damage import decoding
from ..storage.database import Database, token_hash
from ..storage.stored_games import RESIGN, Seat, StoredGame, read_actions, read_game, read_seat
from .room_registry import RoomRegistry
from .seat_routes import seat_routes
from .web import Body, BrowserKey, Count, Token, admission_router, make_app

_Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(printable)]


class AgentSeat(Body):
    """A seat for one of the agents on offer."""

    agent: str = Field(max_length=300)


class NewGame(Body):
    """A config, who sits where, and the `name` of whoever opens the game."""

    config: str = Field(max_length=200)
    seats: list[Literal["me", "guest"] | AgentSeat] = Field(max_length=16)
    name: _Name = ""
    show_facts: bool = False


class Guest(Body):
    """Someone who brings an invitation. Only the first `key` to use it gets the seat."""

    invitation: str = Field(max_length=1_000)
    key: BrowserKey
    name: _Name = ""


class Tokens(Body):
    """The tokens of seats that a browser holds."""

    tokens: list[Annotated[str, Field(max_length=100)]] = Field(max_length=MAX_LISTED_GAMES)


def lobby_app(rooms: RoomRegistry, language: str | None = None) -> FastAPI:
    """Return the app for the games of `rooms`. The page starts in `language`, or the browser's."""
    router = APIRouter()
    entrance = admission_router(rooms.limits)
    database = rooms.database

    @router.get("/start")
    async def start() -> JsonObject:
        offers = [_offer(config, playable) for config, playable in rooms.playables.items()]
        return {"mode": "play", "language": language, "offers": offers}

    @entrance.post("/games")
    async def open_game(wanted: NewGame) -> JsonObject:
        playable = rooms.playables.get(wanted.config)
        if playable is None:
            raise LogikatoError("that config is not offered")
        token = secrets.token_hex(16)
        seats = _seats(wanted, playable, token)
        show_facts = wanted.show_facts and playable.host.has_facts
        seed = secrets.randbits(63)
        await rooms.open(StoredGame.of(playable.host.game, seed, seats, show_facts=show_facts))
        return {"token": token}

    @entrance.post("/invitation")
    async def check_invitation(guest: Guest) -> JsonObject:
        token, has_joined = _guests_token(database, guest)
        return {"token": token if has_joined else None}

    @entrance.post("/join")
    async def join(guest: Guest) -> JsonObject:
        token, _ = _guests_token(database, guest)
        await database.execute(
            "UPDATE seats SET token_hash = ?, name = ? WHERE invitation = ? AND token_hash IS NULL",
            token_hash(token),
            guest.name,
            guest.invitation,
        )
        _guests_token(database, guest)  # This raises if another guest was quicker.
        room, _ = rooms.seat_of(token)
        room.stored = read_game(database, room.stored.id)
        room.announce()
        return {"token": token}

    @router.post("/seats")
    async def list_games(held: Tokens) -> JsonObject:
        summaries = []
        for token in held.tokens:
            summaries.append(_game_summary(rooms, token))
            await asyncio.sleep(0)  # Other games go on meanwhile.
        return {"seats": summaries}

    @router.get("/seat/replay")
    async def look_back(token: Token) -> JsonObject:
        return _own_replay(rooms, token).overview()

    @router.get("/seat/replay/step")
    async def look_back_at(token: Token, step: Count, agent: str) -> JsonObject:
        return await _own_replay(rooms, token).at(step, agent)

    return make_app([seat_routes(rooms), router, entrance], rooms.playables.values(), rooms.limits)


def _offer(config: str, playable: PlayableConfig) -> JsonObject:
    return {
        "name": config,
        "rules": playable.host.rules(),
        "has_facts": playable.host.has_facts,
        "agents": {name: opponent.description for name, opponent in playable.opponents.items()},
        "favourite": playable.favourite,
        "levels": playable.levels,
    }


def _seats(wanted: NewGame, playable: PlayableConfig, token: str) -> list[Seat]:
    players = playable.host.game.players
    if len(wanted.seats) != players or wanted.seats.count("me") != 1:
        raise LogikatoError(f"this config has {players} seats, and exactly one must be 'me'")
    seats = []
    for choice in wanted.seats:
        if choice == "me":
            seats.append(Seat(wanted.name, token_hash=token_hash(token)))
        elif choice == "guest":
            seats.append(Seat("", invitation=secrets.token_hex(16)))
        elif choice.agent in playable.opponents:
            seats.append(Seat(choice.agent, choice.agent))
        else:
            raise LogikatoError("that agent is not offered; name it when starting the server")
    return seats


def _guests_token(database: Database, guest: Guest) -> tuple[str, bool]:
    """The token that this guest gets, and whether they have already joined with it."""
    seat = database.row("SELECT token_hash FROM seats WHERE invitation = ?", guest.invitation)
    if seat is None:
        message = "this invitation is damaged or unknown here; ask for the link again"
        raise RefusalError(404, "bad_invitation", message)
    token = database.derive("guest", guest.invitation, guest.key)
    is_taken = seat["token_hash"] is not None
    if is_taken and seat["token_hash"] != token_hash(token):
        raise RefusalError(409, "taken", "this invitation is used up")
    return token, is_taken


def _game_summary(rooms: RoomRegistry, token: str) -> JsonObject | None:
    """A line of the lobby's list, or None for an unknown token. It wakes no agent.

    Its `view` is None if the server does not offer the game's rules or agents now.
    """
    row = read_seat(rooms.database, token)
    if row is None:
        return None
    game_id, my_seat = row
    view = None
    with decoding(rooms.database.path):
        stored = read_game(rooms.database, game_id)
        actions = read_actions(rooms.database, game_id)
        playable = rooms.playable_for(stored)
        if playable:
            position, _ = stored.replay(actions, playable.host.game)
            whole_view = position.view(my_seat)
            view = {key: whole_view[key] for key in ("phase", "to_move", "winners")}
    return {
        "config": stored.config["name"],
        "created_at": stored.created_at,
        "seat": my_seat,
        "seats": [seat.shown() for seat in stored.seats],
        "step": len(actions),
        "resigned": RESIGN in actions,
        "view": view,
    }


def _own_replay(rooms: RoomRegistry, token: str) -> Replay:
    """A finished game, from the token's seat only. The seed would reveal every secret."""
    room, my_seat = rooms.seat_of(token)
    if not room.is_over:
        raise RefusalError(409, "not_over", "a game can be replayed once it is over")
    names = [seat.name for seat in room.stored.seats]
    return Replay(room.playable, room.stored.seed, room.live.actions, names, my_seat)
