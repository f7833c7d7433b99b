"""The server of `logikato study serve`. It has no route to anyone else's data."""

from typing import Annotated, Any

from fastapi import APIRouter, FastAPI
from pydantic import Field

from ..limits import MAX_ANSWER_LENGTH
from ..server.seat_routes import seat_routes
from ..server.web import Body, BrowserKey, Token, admission, make_app
from .course import Course

_PUBLIC = {"title", "consent", "contact", "games", "languages", "id_parameter"}
_PUBLIC |= {"declined_url", "full_url", "resume_by_id"}


class Visit(Body):
    id: str | None = Field(None, max_length=1_000)
    key: BrowserKey


class Enrolment(Visit):
    language: str = Field("en", max_length=10)
    consent_version: str | None = Field(None, max_length=100)


class Readmission(Body):
    code: str = Field(max_length=1_000)
    key: BrowserKey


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
            "ask_for_id": options.needs_id,
            "consent_version": course.door.consent_version,
            "rules": course.playable.host.rules(),
            "competitive": course.study.game.competitive,
            "has_practice": bool(options.practice),
        }

    @router.post("/study/visits", dependencies=[admission(rooms.limits)])
    async def knock(visit: Visit) -> dict[str, str]:
        return course.door.knock(visit.id, visit.key)

    @router.post("/study/participants", dependencies=[admission(rooms.limits)])
    async def enrol(given: Enrolment) -> dict[str, str]:
        return await course.enrol(given.id, given.key, given.language, given.consent_version)

    @router.post("/study/readmissions", dependencies=[admission(rooms.limits)])
    async def readmit(given: Readmission) -> dict[str, str]:
        return await course.door.readmit(given.code, given.key)

    @router.get("/study")
    async def progress(token: Token) -> dict[str, Any]:
        return await course.show(token)

    @router.post("/study/games")
    async def begin_game(game: NextGame, token: Token) -> dict[str, Any]:
        await course.begin_game(token, game.number)
        return await course.show(token)

    @router.post("/study/answers")
    async def answer(given: Answers, token: Token) -> dict[str, Any]:
        await course.answer(token, given.answers)
        return await course.show(token)

    return make_app([seat_routes(rooms), router], [course.playable.host], rooms.limits)
