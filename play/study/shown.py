"""What each participant was shown. A page is stored when it first appears, and then stays."""

import json
import sqlite3
import string
import time
from typing import Any, Literal

from ..storage.database import Database
from .file import ShownQuestion, Study

Page = Literal["questionnaire", "done"]
_IS_KEPT = "keeps_shown"  # the setting that a data file has once its pages are stored
_RIVAL, _PARTNER = {"en": "Opponent", "de": "Gegner"}, {"en": "Partner", "de": "Partner"}


def completion_code(study: Study, database: Database, participant: str) -> str:
    return study.options.completion_code or database.derive("code", participant)[:8].upper()


def letters_of(study: Study) -> str:
    """They go by the order of meeting, so they mean another agent to each participant."""
    return string.ascii_uppercase[: max(len(study.options.agents), 1)]


def current_questions(study: Study) -> list[dict[str, Any]]:
    """As the page gets them: a question about the agents begins with an option for each letter."""
    words = _RIVAL if study.game.competitive else _PARTNER
    agents = [{key: f"{word} {each}" for key, word in words.items()} for each in letters_of(study)]
    return [
        question.model_dump() | {"options": agents * (question.type == "agent") + question.options}
        for question in study.options.questionnaire
    ]


def questions_in(page: dict[str, Any]) -> dict[str, ShownQuestion]:
    return {each["id"]: ShownQuestion(**each) for each in page["questions"]}


def stored_page(database: Database, participant: str, page: Page) -> sqlite3.Row | None:
    query = "SELECT content, shown_at FROM shown WHERE participant = ? AND page = ?"
    return next(iter(database.read(query, participant, page)), None)


def content_of(study: Study, database: Database, participant: str, page: Page) -> dict[str, Any]:
    """As this participant saw it, or else as the study's file has it now."""
    if stored := stored_page(database, participant, page):
        return dict(json.loads(stored["content"]))
    if page == "questionnaire":
        return {"questions": current_questions(study)}
    return {
        "code": completion_code(study, database, participant),
        "completion_url": study.options.completion_url,
        "debriefing": study.options.debriefing,
    }


def keep(
    connection: sqlite3.Connection, participant: str, page: Page, content: Any, now: bool = True
) -> None:
    """Unless it is shown `now`, the page has no time: it is only what they presumably saw."""
    connection.execute(
        "INSERT OR IGNORE INTO shown SELECT id, ?, ?, ? FROM participants WHERE id = ?",
        (page, json.dumps(content), time.time() if now else None, participant),
    )


def keeps_pages(database: Database) -> bool:
    return database.setting(_IS_KEPT) is not None


def keep_earlier_pages(study: Study, database: Database) -> None:
    """Format 1 stored no pages. Today's wording stands for them, and no later edit changes it."""
    if keeps_pages(database):
        return
    pages: tuple[Page, ...] = ("questionnaire", "done")
    finishers = database.read("SELECT id FROM participants WHERE answers IS NOT NULL")
    if not study.options.questionnaire:
        pages, query = ("done",), "SELECT participant FROM games WHERE number = ?"
        finishers = database.read(query, study.options.games)
    rows = [
        (id, page, content_of(study, database, id, page)) for (id,) in finishers for page in pages
    ]

    def change(connection: sqlite3.Connection) -> None:
        for row in rows:
            keep(connection, *row, now=False)
        connection.execute("INSERT INTO settings VALUES (?, 1)", (_IS_KEPT,))

    database.write(change).result()
