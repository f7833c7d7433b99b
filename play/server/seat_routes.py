"""What a seat's token allows: seeing the game from that seat, and moving there."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import Field
from pydantic_core import to_json

from ...languages import Language
from ..limits import MAX_TYPED_LENGTH
from .room_registry import RoomRegistry
from .web import Body, Token

LONGEST_WAIT_SECONDS = 20
Word = Annotated[str, Field(max_length=500)]
Numbers = Annotated[list[int], Field(max_length=100)]


class Submission(Body):
    step: int = Field(ge=0)
    move: dict[Word, Word | bool | int | Numbers] = Field(max_length=8)
    seconds: float | None = Field(None, ge=0, le=1e7)


class Typing(Body):
    text: str = Field(max_length=MAX_TYPED_LENGTH)
    language: Language = "en"


class _Report(JSONResponse):
    """Most of a busy server's answers; pydantic writes them faster than `json` does."""

    def render(self, content: Any) -> bytes:
        return to_json(content)


def seat_routes(rooms: RoomRegistry) -> APIRouter:
    router = APIRouter(prefix="/seat")

    @router.post("/moves")
    async def move(submission: Submission, token: Token) -> JSONResponse:
        room, seat = rooms.seat_of(token)
        await room.submit(seat, submission.step, submission.move, submission.seconds)
        return _Report(room.report(seat, submission.step))

    @router.get("")
    async def look(
        token: Token,
        after: Annotated[int | None, Query(ge=0)] = None,
        empty: int | None = None,
        agent_failed: bool | None = None,
    ) -> JSONResponse:
        """With `after`, the answer waits for news. The other two say what the asker knows."""
        room, seat = rooms.seat_of(token)
        if after is not None and not (rooms.is_closing or room.differs_from(empty, agent_failed)):
            await room.wait_for_news(after, LONGEST_WAIT_SECONDS)
            await room.wait_for_agents()
        return _Report(room.report(seat, after))

    @router.get("/materials")
    async def materials(token: Token) -> JSONResponse:
        host = rooms.seat_of(token)[0].playable.host
        return JSONResponse(await asyncio.to_thread(host.materials))

    @router.post("/typing")
    async def typing(typing: Typing, token: Token) -> dict[str, Any]:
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
