"""A participant's way through a study: consent, games, questionnaire, completion code."""

import asyncio
import json
import re
import sqlite3
import string
import time
from typing import Any

from ...errors import LogikatoError
from ...rules.chance import FIRST_EVALUATION_SEED, MAX_SEED
from ..database import Database, token_hash
from ..limits import Limits
from ..opponents import Opponent
from ..playable import PlayableConfig, page_host
from ..refusal import RefusalError
from ..room_registry import RoomRegistry
from ..stored_games import Seat, StoredGame
from .data import frozen_names
from .file import Study

PRACTICE = 0  # the number of the practice game; those that count begin at 1
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


def practice_label(study: Study) -> str:
    return f"{study.options.practice} (practice)"


def completion_code(study: Study, database: Database, participant: str) -> str:
    return study.options.completion_code or database.derive("code", participant)[:8].upper()


def playable_config_of(study: Study) -> PlayableConfig:
    host, agents = page_host(study.game), dict(study.options.agents)
    if study.options.practice and study.game.players > 1:
        agents[practice_label(study)] = study.options.practice
    frozen, opponents = frozen_names(study), {}
    for label, written in agents.items():
        words = re.split(r"([,=])", study.agent(written))  # an option may name an agent too
        agent = "".join(frozen.get(word.strip(), word) for word in words)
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
        self.rooms = RoomRegistry(database, playables, limits, study.options.agent_seconds)

    async def enrol(self, id: str | None, key: str, language: str) -> dict[str, str]:
        """The participant's id and token. Asking again with the same key gives the same."""
        options, database = self.study.options, self._database
        if id is None and not options.ask_for_id:
            id = f"p-{database.derive('id', key)[:10]}"
        if id is None or not _ID.fullmatch(id):
            raise RefusalError(400, "bad_id", "an id has 1 to 64 letters, digits or ._-")
        if language not in options.languages:
            raise LogikatoError("the study is not offered in that language")
        token = database.derive("participant", id, None if options.resume_by_id else key)
        consent = dict[str, str](options.consent.items())[language]

        def change(connection: sqlite3.Connection) -> None:
            query = "SELECT token_hash FROM participants WHERE id = ?"
            known = connection.execute(query, (id,)).fetchone()
            (count,) = connection.execute("SELECT count(*) FROM participants").fetchone()
            if known and known["token_hash"] != token_hash(token) and not options.resume_by_id:
                raise RefusalError(409, "enrolled", "this id is taking part in another browser")
            if not known and count >= options.participants:
                raise RefusalError(403, "closed", "the study has all its participants")
            connection.execute(
                "INSERT INTO participants VALUES (?, ?, ?, ?, ?, NULL, NULL) "
                "ON CONFLICT (id) DO UPDATE SET token_hash = excluded.token_hash",
                (id, token_hash(token), language, consent, time.time()),
            )

        await asyncio.wrap_future(database.write(change))
        return {"id": id, "token": token}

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
        if options.questionnaire and participant["answers"] is None:
            # Sent only now: a question may give away what the study is about.
            questions = [question.model_dump() for question in options.questionnaire]
            return {"stage": "questionnaire", "questions": questions}
        return {
            "stage": "done",
            "participant": id,
            "code": completion_code(self.study, self._database, id),
            "completion_url": options.completion_url,
            "debriefing": options.debriefing,
        }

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
            # Letters go by the order of meeting, so they mean another agent to each participant.
            letter = string.ascii_uppercase[(number - 1) % len(labels)]
        seats = [Seat(letter, agent)] * study.game.players
        seats[seat] = Seat("", token_hash=token_hash(self._token(id, number)))
        more = {"show_facts": study.options.show_facts, "participant": id, "number": number}
        try:
            await self.rooms.open(StoredGame.of(study.game, self._seed(deal), seats, **more))
        except sqlite3.IntegrityError:
            return  # a doubled request was first

    async def answer(self, token: str, answers: dict[str, int | str]) -> None:
        """Store the questionnaire, once, and only when it is due."""
        if self.progress(token)["stage"] != "questionnaire":
            return
        questions = {question.id: question for question in self.study.options.questionnaire}
        if answers.keys() - questions.keys():
            raise LogikatoError("an answer belongs to no question")
        for question in questions.values():
            answer = answers.get(question.id)
            if question.required if answer is None else not question.takes(answer):
                raise LogikatoError(f"the answer to {question.id!r} is missing or not valid")
        statement = "UPDATE participants SET answers = ? WHERE token_hash = ? AND answers IS NULL"
        stored = self._database.execute(statement, json.dumps(answers), token_hash(token))
        await asyncio.wrap_future(stored)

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
