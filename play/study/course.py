"""A participant's way through a study: consent, games, questionnaire, completion code."""

import asyncio
import json
import sqlite3
import time
import unicodedata
from typing import Any

from ...agents import roster
from ...agents.entries import pin_generations
from ...errors import LogikatoError
from ...rules.chance import FIRST_EVALUATION_SEED, MAX_SEED
from ..limits import Limits
from ..opponents import Opponent
from ..playable import PlayableConfig, page_host
from ..refusal import RefusalError
from ..server.room import Patience
from ..server.room_registry import RoomRegistry
from ..storage.database import Database, token_hash
from ..storage.stored_games import Seat, StoredGame
from .data import first_generations, note_agents_by_lot
from .door import Door
from .file import Study
from .shown import Page, completion_code, content_of, keep, letters_of, questions_in, stored_page

__all__ = ["PRACTICE", "Course", "completion_code", "playable_config_of", "practice_label"]

PRACTICE = 0  # the number of the practice game; those that count begin at 1
_AGENT_TRIES = 3  # at one move, before it has failed


def practice_label(study: Study) -> str:
    return f"{study.options.practice} (practice)"


def playable_config_of(study: Study) -> PlayableConfig:
    host, agents = page_host(study.game), dict(study.options.agents)
    if study.options.practice and study.game.players > 1:
        agents[practice_label(study)] = study.options.practice
    then, opponents = first_generations(study), {}
    for label, written in agents.items():
        agent = pin_generations(study.agent(written), roster(study.game), then)
        opponents[label] = Opponent(agent, study.game)
    return PlayableConfig(host, opponents)


class Course:
    """Where a participant stands follows from the database alone, so a restart loses nothing."""

    def __init__(
        self,
        study: Study,
        playable: PlayableConfig,
        database: Database,
        limits: Limits | None = None,
    ) -> None:
        self.study, self.playable, self._database = study, playable, database
        playables = {study.game.config.name: playable}
        patience = Patience(_AGENT_TRIES, study.options.agent_timeout_seconds)
        self.rooms = RoomRegistry(
            database, playables, limits, study.options.agent_seconds, patience
        )
        self.door = Door(study, database)
        note_agents_by_lot(
            database, [n for n, each in playable.opponents.items() if each.samples_moves]
        )

    async def enrol(
        self, id: str | None, key: str, language: str, agreed: str | None = None
    ) -> dict[str, str]:
        return await self.door.enrol(id, key, language, agreed)

    def progress(self, token: str) -> dict[str, Any]:
        """`stage` is game, ready (for the game `number`), questionnaire or done."""
        options, participant = self.study.options, self._participant(token)
        id, number = participant["id"], PRACTICE if options.practice else 1
        query = "SELECT id, number FROM games WHERE participant = ? ORDER BY number DESC LIMIT 1"
        for game, latest in self._database.read(query, id):
            if not self.rooms.room(game).is_over:
                return {"stage": "game", "number": latest, "seat_token": self._token(id, latest)}
            number = latest + 1
        if number <= options.games:
            return {"stage": "ready", "number": number}
        # The questions are sent only now: they may give away what the study is about.
        is_asked = options.questionnaire and participant["answers"] is None
        page: Page = "questionnaire" if is_asked else "done"
        return {"stage": page, "participant": id} | content_of(self.study, self._database, id, page)

    async def show(self, token: str) -> dict[str, Any]:
        """`progress`, once what it shows is on disk."""
        content = self.progress(token)
        if (id := content.pop("participant", None)) is None:
            return content
        if not stored_page(self._database, id, page := content.pop("stage")):
            await asyncio.wrap_future(self._database.write(lambda c: keep(c, id, page, content)))
        return self.progress(token)

    async def begin_game(self, token: str, number: int) -> None:
        """Deal the game that is due. Asking again, or for another one, does nothing."""
        if self.progress(token) != {"stage": "ready", "number": number}:
            return
        study, id = self.study, self._participant(token)["id"]
        deal: tuple[object, ...]
        if number == PRACTICE:
            deal, seat, agent, letter = (id, time.time()), 0, practice_label(study), ""
        else:
            labels = list(study.options.agents) or [""]
            fixture = study.schedule.fixture(await self._slot(id), number - 1)
            deal, seat, agent = fixture.deal, fixture.seat, labels[fixture.agent]
            letter = letters_of(study)[(number - 1) % len(labels)]
        seats = [Seat(letter, agent)] * study.game.players
        seats[seat] = Seat("", token_hash=token_hash(self._token(id, number)))
        more = {"show_facts": study.options.show_facts, "participant": id, "number": number}
        try:
            await self.rooms.open(StoredGame.of(study.game, self._seed(deal), seats, **more))
        except sqlite3.IntegrityError:
            return  # a doubled request was first

    async def answer(self, token: str, answers: dict[str, int | str]) -> None:
        """Store the questionnaire, once, and only when it is due. A blank is no answer."""
        answers = {id: answer for id, answer in answers.items() if not _is_blank(answer)}
        if (progress := await self.show(token))["stage"] == "questionnaire":
            questions = questions_in(progress)
            if answers.keys() - questions.keys():
                raise LogikatoError("an answer belongs to no question")
            for id, question in questions.items():
                if not question.takes(answers[id]) if id in answers else question.required:
                    raise LogikatoError(f"the answer to {id!r} is missing or not valid")
            statement = "UPDATE participants SET answers = ? WHERE id = ? AND answers IS NULL"
            values = json.dumps(answers), progress["participant"]
            await asyncio.wrap_future(self._database.execute(statement, *values))
        if (stored := self._participant(token)["answers"]) and json.loads(stored) != answers:
            raise RefusalError(409, "answered", "other answers were sent before, and they stand")

    def _participant(self, token: str) -> sqlite3.Row:
        query = "SELECT id, answers FROM participants WHERE token_hash = ?"
        for row in self._database.read(query, token_hash(token)):
            return row
        raise RefusalError(401, "unknown_token", "this token belongs to no participant")

    def _token(self, participant: str, number: int) -> str:
        return self._database.derive("seat", participant, number)

    def _seed(self, deal: tuple[object, ...]) -> int:
        """One that cannot be guessed, and that training never draws."""
        secret = int(self._database.derive("deal", *deal), 16)
        return FIRST_EVALUATION_SEED + secret % (MAX_SEED - FIRST_EVALUATION_SEED)

    async def _slot(self, id: str) -> int:
        """Given at the first game that counts, so that those who leave before upset no balance."""

        def change(connection: sqlite3.Connection) -> int:
            row = connection.execute("SELECT slot FROM participants WHERE id = ?", (id,)).fetchone()
            if row is None:
                raise RefusalError(401, "unknown_token", "this participant has been deleted")
            if row["slot"] is not None:
                return row["slot"]
            # A counter, because a deleted participant who returns must not get the same deals.
            connection.execute(
                "INSERT INTO settings VALUES ('last_slot', 0) "
                "ON CONFLICT (key) DO UPDATE SET value = value + 1"
            )
            query = "SELECT value FROM settings WHERE key = 'last_slot'"
            (slot,) = connection.execute(query).fetchone()
            connection.execute("UPDATE participants SET slot = ? WHERE id = ?", (slot, id))
            return slot

        return await asyncio.wrap_future(self._database.write(change))


def _is_blank(answer: int | str) -> bool:
    """Only spaces, and characters that show nothing."""
    return isinstance(answer, str) and all(unicodedata.category(c)[0] in "ZC" for c in answer)
