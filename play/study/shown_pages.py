"""What each participant was shown. A page is stored when it first appears, and then stays."""

import json
import sqlite3
import string
import time
from typing import Literal

from ...phrases import SHARED_PHRASES
from .. import JsonObject
from ..storage.database import Database, Write
from .file import Study
from .questions import ShownQuestion

Page = Literal["questionnaire", "done"]
# Participants know the agents by these, in the order in which they meet them.
LETTERS = string.ascii_uppercase
_KEEPS_PAGES = "keeps_shown"  # The setting that a data file has once it stores pages.


def stored_page(database: Database, participant: str, page: Page) -> sqlite3.Row | None:
    """Return the `content` and the time `shown_at` of a participant's page, if it is stored."""
    query = "SELECT content, shown_at FROM shown WHERE participant = ? AND page = ?"
    return database.row(query, participant, page)


def page_content(study: Study, database: Database, participant: str, page: Page) -> JsonObject:
    """Return a page as the participant saw it, or else as the study's file has it now."""
    stored = stored_page(database, participant, page)
    if stored:
        return dict(json.loads(stored["content"]))
    if page == "questionnaire":
        return {"questions": [question.model_dump() for question in present_questions(study)]}
    own_code = database.derive("code", participant)[:8].upper()
    return {
        "code": study.options.completion_code or own_code,
        "completion_url": study.options.completion_url,
        "debriefing": study.options.debriefing,
    }


def store_page(
    study: Study, database: Database, participant: str, page: Page, is_presumed: bool = False
) -> Write:
    """Store a participant's page, unless it is stored already.

    A page that `is_presumed` is not being shown now, so it gets no time.
    """
    return database.execute(
        "INSERT OR IGNORE INTO shown SELECT id, ?, ?, ? FROM participants WHERE id = ?",
        page,
        json.dumps(page_content(study, database, participant, page)),
        None if is_presumed else time.time(),
        participant,
    )


def present_questions(study: Study) -> list[ShownQuestion]:
    """Return the questions as they would be shown now.

    A question about the agents gets an option for each letter, before its own options.
    """
    role = "opponent" if study.game.competitive else "partner"
    letters = LETTERS[: study.schedule.agents]
    agent_options = [SHARED_PHRASES.in_all_languages(role, letter=letter) for letter in letters]
    return [
        question.model_copy(update={"options": agent_options + question.options})
        if question.type == "agent"
        else question
        for question in study.options.questionnaire
    ]


def questions_in(content: JsonObject) -> dict[str, ShownQuestion]:
    """Return the questions of a questionnaire page's `content`, by id."""
    return {question["id"]: ShownQuestion(**question) for question in content["questions"]}


def keeps_pages(database: Database) -> bool:
    """Return whether the file stores pages. One of format 1 does not, until it is served."""
    return database.setting(_KEEPS_PAGES) is not None


def presume_earlier_pages(study: Study, database: Database) -> None:
    """Store the present pages for those who finished under format 1, so that edits spare them."""
    if keeps_pages(database):
        return
    pages: list[Page] = ["done"]
    if study.options.questionnaire:
        pages.append("questionnaire")
        finishers = database.read("SELECT id FROM participants WHERE answers IS NOT NULL")
    else:
        query = "SELECT participant FROM games WHERE number = ?"
        finishers = database.read(query, study.options.games)
    for (participant,) in finishers:
        for page in pages:
            store_page(study, database, participant, page, is_presumed=True).result()
    database.store_setting(_KEEPS_PAGES, "1")
