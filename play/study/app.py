"""The server of `logikato study serve`. It has no route to anyone else's data."""

from typing import Annotated

from fastapi import APIRouter, FastAPI
from pydantic import Field

from ...languages import Language
from .. import JsonObject
from ..limits import MAX_ANSWER_LENGTH
from ..server.seat_routes import seat_routes
from ..server.web import Body, BrowserKey, Token, admission_router, make_app
from .course import Course
from .enrolment import Registrar

# The keys of the study's file that anyone may read, before they consent.
_PUBLIC_KEYS = {
    "title",
    "consent",
    "contact",
    "games",
    "languages",
    "id_parameter",
    "resume_by_id",
    "may_resign",
    "declined_url",
    "full_url",
}


class Visit(Body):
    """Someone who opens the study, with the `id` from their link, if it has one."""

    id: str | None = Field(None, max_length=1_000)
    key: BrowserKey


class Consent(Visit):
    """A visitor's consent to the text of this version, in this language."""

    language: Language = "en"
    consent_version: str | None = Field(None, max_length=100)


class Readmission(Body):
    """Someone with a `code` of `logikato study readmit`."""

    code: str = Field(max_length=1_000)
    key: BrowserKey


class NextGame(Body):
    """The `number` of the game that a participant wants to begin."""

    number: int


class Answers(Body):
    """A filled-in questionnaire by question id, and the `language` in which it was shown."""

    answers: dict[str, int | Annotated[str, Field(max_length=MAX_ANSWER_LENGTH)]]
    language: Language | None = None


def study_app(course: Course) -> FastAPI:
    """Return the app that serves the study of `course`."""
    study = course.study
    rooms = course.rooms
    registrar = Registrar(study, rooms.database)
    router = APIRouter()
    entrance = admission_router(rooms.limits)

    @router.get("/start")
    async def start() -> JsonObject:
        return study.options.model_dump(include=_PUBLIC_KEYS) | {
            "mode": "study",
            "id": rooms.database.derive("study")[:8],
            "ask_for_id": study.options.needs_id,
            "consent_version": registrar.consent_version,
            "rules": course.playable.host.rules(),
            "competitive": study.game.competitive,
            "has_practice": bool(study.options.practice),
        }

    @entrance.post("/study/visits")
    async def visit(visitor: Visit) -> JsonObject:
        credentials = await registrar.visit(visitor.id, visitor.key)
        return credentials._asdict() if credentials else {}

    @entrance.post("/study/participants")
    async def enrol(consent: Consent) -> JsonObject:
        credentials = await registrar.enrol(**consent.model_dump())
        return credentials._asdict()

    @entrance.post("/study/readmissions")
    async def readmit(readmission: Readmission) -> JsonObject:
        credentials = await registrar.readmit(readmission.code, readmission.key)
        return credentials._asdict()

    @router.get("/study")
    async def progress(token: Token) -> JsonObject:
        return await course.progress(token)

    @router.post("/study/games")
    async def begin_game(game: NextGame, token: Token) -> JsonObject:
        await course.begin_game(token, game.number)
        return await course.progress(token)

    @router.post("/study/answers")
    async def answer(questionnaire: Answers, token: Token) -> JsonObject:
        await course.answer(token, questionnaire.answers, questionnaire.language)
        return await course.progress(token)

    return make_app([seat_routes(rooms), router, entrance], [course.playable], rooms.limits)
