"""The server of `logikato study serve`. It has no route to anyone else's data."""

from typing import Annotated, Any

from fastapi import APIRouter, FastAPI
from pydantic import Field

from ..limits import MAX_ANSWER_LENGTH
from ..seat_routes import seat_routes
from ..web import Body, BrowserKey, Token, admission, make_app
from .course import Course

_PUBLIC = {"title", "consent", "games", "languages", "id_parameter", "ask_for_id"}


class Enrolment(Body):
    id: str | None = Field(None, max_length=1_000)
    key: BrowserKey
    language: str = Field("en", max_length=10)


class NextGame(Body):
    number: int


class Answers(Body):
    answers: dict[str, int | Annotated[str, Field(max_length=MAX_ANSWER_LENGTH)]]


def study_app(course: Course) -> FastAPI:
    router, rooms, options = APIRouter(), course.rooms, course.study.options

    @router.get("/start")
    async def start() -> dict[str, Any]:
        return options.model_dump(include=_PUBLIC) | {
            "mode": "study",
            "id": rooms.database.derive("study")[:8],
            "rules": course.playable.host.rules(),
            "competitive": course.study.game.competitive,
            "has_practice": bool(options.practice),
        }

    @router.post("/study/participants", dependencies=[admission(rooms.limits)])
    async def enrol(enrolment: Enrolment) -> dict[str, str]:
        return await course.enrol(enrolment.id, enrolment.key, enrolment.language)

    @router.get("/study")
    async def progress(token: Token) -> dict[str, Any]:
        return course.progress(token)

    @router.post("/study/games")
    async def begin_game(game: NextGame, token: Token) -> dict[str, Any]:
        await course.begin_game(token, game.number)
        return course.progress(token)

    @router.post("/study/answers")
    async def answer(given: Answers, token: Token) -> dict[str, Any]:
        await course.answer(token, given.answers)
        return course.progress(token)

    return make_app([seat_routes(rooms), router], [course.playable.host], rooms.limits)
