"""What a seat's token allows: seeing the game from that seat, and moving there."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field
from pydantic_core import to_json

from ...languages import Language
from .. import JsonObject
from ..limits import MAX_TYPED_LENGTH
from .room_registry import RoomRegistry
from .web import Body, Count, Token

_Text = Annotated[str, Field(max_length=500)]
_Numbers = Annotated[list[int], Field(max_length=100)]


class Submission(Body):
    """A `move` for the position after `step` moves, and the `seconds` that the person took."""

    step: int = Field(ge=0)
    move: dict[_Text, _Text | bool | int | _Numbers] = Field(max_length=8)
    seconds: float | None = Field(None, ge=0, le=1e7)


class Typing(Body):
    """What a person has typed so far."""

    text: str = Field(max_length=MAX_TYPED_LENGTH)
    language: Language = "en"


def seat_routes(rooms: RoomRegistry) -> APIRouter:
    """Return the routes under /seat for the games of `rooms`."""
    router = APIRouter(prefix="/seat")

    @router.get("")
    async def look(
        token: Token,
        after: Count | None = None,
        empty: int | None = None,
        agent_failed: bool | None = None,
    ) -> Response:
        """The seat's report. With `after`, it waits for news: see `Room.wait_for_news`."""
        room, seat = rooms.seat_of(token)
        if after is not None and not rooms.is_closing:
            await room.wait_for_news(after, empty, agent_failed)
        return _json_response(room.report(seat, after))

    @router.post("/moves")
    async def move(submission: Submission, token: Token) -> Response:
        room, seat = rooms.seat_of(token)
        await room.submit(seat, submission.step, submission.move, submission.seconds)
        return _json_response(room.report(seat, submission.step))

    @router.get("/materials")
    async def materials(token: Token) -> Response:
        room, _ = rooms.seat_of(token)
        return _json_response(await asyncio.to_thread(room.playable.host.materials))

    @router.post("/typing")
    async def suggest_moves(typing: Typing, token: Token) -> JsonObject:
        room, seat = rooms.seat_of(token)
        typed = await asyncio.to_thread(room.live.typed_moves, seat, typing.text, typing.language)
        return {
            "moves": typed.moves,
            "certain": typed.certain,
            "differences": typed.differences,
            "remark": typed.remark,
            "forbidden": typed.refusal.details if typed.refusal else None,
        }

    return router


def _json_response(content: JsonObject) -> Response:
    """These are most of a busy server's answers, and pydantic writes them faster than FastAPI."""
    return Response(to_json(content), media_type="application/json")
