"""The server of `logikato play`: choosing a game, inviting people, and looking back at it."""

import asyncio
import secrets
from typing import Annotated, Any, Literal

from fastapi import APIRouter, FastAPI, Query
from pydantic import AfterValidator, Field

from ...errors import LogikatoError
from ...languages import printable
from ..limits import MAX_LISTED_GAMES, MAX_NAME_LENGTH
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..replays import replay_overview, replay_step
from ..storage.database import token_hash
from ..storage.stored_games import Seat, StoredGame
from .game_summaries import game_summary
from .room import Room
from .room_registry import RoomRegistry
from .seat_routes import seat_routes
from .web import Body, BrowserKey, Token, admission, make_app

Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(printable)]


class AgentSeat(Body):
    agent: str = Field(max_length=300)


class NewGame(Body):
    config: str = Field(max_length=200)
    seats: list[Literal["me", "guest"] | AgentSeat] = Field(max_length=16)
    name: Name = ""
    show_facts: bool = False


class Invitation(Body):
    invitation: str = Field(max_length=1_000)
    key: BrowserKey


class Joining(Invitation):
    name: Name = ""


class Tokens(Body):
    tokens: list[Annotated[str, Field(max_length=100)]] = Field(max_length=MAX_LISTED_GAMES)


def lobby_app(rooms: RoomRegistry, language: str | None = None) -> FastAPI:
    router, admitted = APIRouter(), [admission(rooms.limits)]

    @router.get("/start")
    async def start() -> dict[str, Any]:
        playables = [_summary(name, playable) for name, playable in rooms.playables.items()]
        return {"mode": "play", "language": language, "offers": playables}

    @router.post("/games", dependencies=admitted)
    async def open_game(wanted: NewGame) -> dict[str, str]:
        if wanted.config not in rooms.playables:
            raise LogikatoError("that config is not offered")
        playable, token = rooms.playables[wanted.config], secrets.token_hex(16)
        seats = _seats(wanted, playable, token)
        show_facts = wanted.show_facts and playable.host.has_facts
        seed = secrets.randbits(63)
        await rooms.open(StoredGame.of(playable.host.game, seed, seats, show_facts=show_facts))
        return {"token": token}

    @router.post("/seats")
    async def summaries(held: Tokens) -> dict[str, Any]:
        seats = []
        for token in held.tokens:
            seats.append(game_summary(rooms, token))
            await asyncio.sleep(0)  # other games go on meanwhile
        return {"seats": seats}

    @router.post("/invitation", dependencies=admitted)
    async def check_invitation(asked: Invitation) -> dict[str, str | None]:
        return {"token": rooms.joined_with(asked.invitation, asked.key)}

    @router.post("/join", dependencies=admitted)
    async def join(joining: Joining) -> dict[str, str]:
        return {"token": await rooms.join(joining.invitation, joining.key, joining.name)}

    @router.get("/seat/replay")
    async def replay(token: Token) -> dict[str, Any]:
        room, _ = _finished(rooms, token)
        return replay_overview(room.playable, room.live.step, [s.name for s in room.stored.seats])

    @router.get("/seat/replay/step")
    async def look_back(
        token: Token, step: Annotated[int, Query(ge=0)], agent: str
    ) -> dict[str, Any]:
        # From this seat only: the record itself holds the seed, and stays on the server.
        room, seat = _finished(rooms, token)
        actions = [action for _, action in room.live.history]
        return await replay_step(room.playable, room.stored.seed, actions, step, agent, seat)

    hosts = [playable.host for playable in rooms.playables.values()]
    return make_app([seat_routes(rooms), router], hosts, rooms.limits)


def _summary(name: str, playable: PlayableConfig) -> dict[str, Any]:
    return {
        "name": name,
        "rules": playable.host.rules(),
        "has_facts": playable.host.has_facts,
        "agents": {name: opponent.description for name, opponent in playable.opponents.items()},
        "favourite": playable.favourite,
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
        elif isinstance(choice, AgentSeat) and choice.agent in playable.opponents:
            seats.append(Seat(choice.agent, choice.agent))
        else:
            raise LogikatoError("that agent is not offered; name it when starting the server")
    return seats


def _finished(rooms: RoomRegistry, token: str) -> tuple[Room, int]:
    room, seat = rooms.seat_of(token)
    if not room.is_over:
        raise RefusalError(409, "not_over", "a game can be replayed once it is over")
    return room, seat
