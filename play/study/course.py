"""A participant's way through a study: games, questionnaire, completion code."""

import contextlib
import json
import sqlite3
import time
import unicodedata

from ...agents import roster
from ...agents.entries import pin_generations
from ...errors import LogikatoError
from ...rules.chance import FIRST_EVALUATION_SEED, MAX_SEED
from .. import JsonObject
from ..limits import Limits
from ..opponents import Opponent
from ..playable import PlayableConfig, page_host
from ..refusal import RefusalError
from ..server.room import AgentTiming
from ..server.room_registry import RoomRegistry
from ..storage.database import Database, token_hash
from ..storage.stored_games import Seat, StoredGame
from .data import SAMPLING_AGENTS, first_generations
from .file import PRACTICE, Study
from .shown import LETTERS, Page, page_content, questions_in, store_page, stored_page


def playable_config_of(study: Study) -> PlayableConfig:
    """Return the game of `study` with its agents by label, as they were when it began."""
    host = page_host(study.game)
    agents = dict(study.options.agents)
    if study.options.practice and study.game.players > 1:
        agents[_practice_label(study)] = study.options.practice
    generations = first_generations(study)
    opponents = {}
    for label, written in agents.items():
        agent = pin_generations(study.agent(written), roster(study.game), generations)
        opponents[label] = Opponent(agent, study.game)
    return PlayableConfig(host, opponents)


class Course:
    """Leads the participants of `study` through it. Each is known by their `token`.

    Where a participant stands follows from the database alone, so a restart loses nothing.
    """

    def __init__(
        self, study: Study, playable: PlayableConfig, database: Database, limits: Limits
    ) -> None:
        self.study = study
        self.playable = playable
        self._database = database
        timing = AgentTiming(study.options.agent_seconds, study.options.agent_timeout_seconds)
        self.rooms = RoomRegistry(database, {study.game.config.name: playable}, limits, timing)
        sampling = [
            label for label, agent in playable.opponents.items() if agent.traits.samples_moves
        ]
        database.store_setting(SAMPLING_AGENTS, json.dumps(sampling))

    async def progress(self, token: str) -> JsonObject:
        """Return the participant's `stage`, with what its page needs.

        The stage is "ready" for the game `number`, in that "game", "questionnaire" or "done".
        """
        options = self.study.options
        id, answers = self._participant(token)
        query = "SELECT id, number FROM games WHERE participant = ? ORDER BY number DESC"
        latest_game = self._database.row(query, id)
        number = PRACTICE if options.practice else 1
        if latest_game:
            game_id, number = latest_game
            if not self.rooms.room(game_id).is_over:
                return {
                    "stage": "game",
                    "number": number,
                    "seat_token": self._seat_token(id, number),
                }
            number += 1
        if number <= options.games:
            return {"stage": "ready", "number": number}

        # The questions are sent only now, because they may give away what the study is about.
        page: Page = "questionnaire" if options.questionnaire and answers is None else "done"
        if not stored_page(self._database, id, page):
            await store_page(self.study, self._database, id, page)
        return {"stage": page, "participant": id} | page_content(
            self.study, self._database, id, page
        )

    async def begin_game(self, token: str, number: int) -> None:
        """Deal the game `number` if it is due. Asking again, or for another one, does nothing."""
        if await self.progress(token) != {"stage": "ready", "number": number}:
            return
        study = self.study
        id, _ = self._participant(token)
        if number == PRACTICE:
            seed = self._seed(id, time.time())
            own_seat = 0
            opponent = Seat("", _practice_label(study))
        else:
            fixture = study.schedule.fixture(await self._slot(id), number - 1)
            seed = self._seed(*fixture.deal)
            own_seat = fixture.seat
            labels = list(study.options.agents) or [""]  # A solo game has no agent.
            opponent = Seat(LETTERS[(number - 1) % len(labels)], labels[fixture.agent])
        seats = [opponent] * study.game.players
        seats[own_seat] = Seat("", token_hash=token_hash(self._seat_token(id, number)))
        show_facts = study.options.show_facts
        stored = StoredGame.of(
            study.game, seed, seats, show_facts=show_facts, participant=id, number=number
        )
        with contextlib.suppress(sqlite3.IntegrityError):  # A doubled request was first.
            await self.rooms.open(stored)

    async def answer(self, token: str, answers: dict[str, int | str]) -> None:
        """Store the `answers` by question id, once, and only when they are due."""
        answers = {id: answer for id, answer in answers.items() if not _is_blank(answer)}
        progress = await self.progress(token)
        if progress["stage"] == "questionnaire":
            _check_answers(answers, progress)
            statement = "UPDATE participants SET answers = ? WHERE id = ? AND answers IS NULL"
            await self._database.execute(statement, json.dumps(answers), progress["participant"])
        _, stored_answers = self._participant(token)
        if stored_answers and json.loads(stored_answers) != answers:
            raise RefusalError(409, "answered", "other answers were sent before, and they stand")

    def _participant(self, token: str) -> sqlite3.Row:
        """Their `id` and their `answers`."""
        query = "SELECT id, answers FROM participants WHERE token_hash = ?"
        participant = self._database.row(query, token_hash(token))
        if participant is None:
            raise RefusalError(401, "unknown_token", "this token belongs to no participant")
        return participant

    def _seat_token(self, participant: str, number: int) -> str:
        return self._database.derive("seat", participant, number)

    def _seed(self, *deal: object) -> int:
        """A seed that cannot be guessed, and that training never draws."""
        secret = int(self._database.derive("deal", *deal), 16)
        return FIRST_EVALUATION_SEED + secret % (MAX_SEED - FIRST_EVALUATION_SEED)

    async def _slot(self, id: str) -> int:
        """It comes with the first game that counts, so those who leave earlier upset no balance."""

        def change(connection: sqlite3.Connection) -> int:
            row = connection.execute("SELECT slot FROM participants WHERE id = ?", [id]).fetchone()
            if row is None:
                raise RefusalError(401, "unknown_token", "this participant has been deleted")
            if row["slot"] is not None:
                return row["slot"]
            # Slots are never reused, or a deleted participant who returns could get the same deals.
            connection.execute(
                "INSERT INTO settings VALUES ('last_slot', 0) "
                "ON CONFLICT (key) DO UPDATE SET value = value + 1"
            )
            query = "SELECT value FROM settings WHERE key = 'last_slot'"
            (slot,) = connection.execute(query).fetchone()
            connection.execute("UPDATE participants SET slot = ? WHERE id = ?", (slot, id))
            return slot

        return await self._database.write(change)


def _practice_label(study: Study) -> str:
    return f"{study.options.practice} (practice)"


def _is_blank(answer: int | str) -> bool:
    """Whether it has only spaces, and characters that show nothing."""
    return isinstance(answer, str) and all(unicodedata.category(c)[0] in "ZC" for c in answer)


def _check_answers(answers: dict[str, int | str], page: JsonObject) -> None:
    questions = questions_in(page)
    if answers.keys() - questions.keys():
        raise LogikatoError("an answer belongs to no question")
    for id, question in questions.items():
        needs_check = question.required or id in answers
        if needs_check and not question.accepts(answers.get(id)):
            raise LogikatoError(f"the answer to {id!r} is missing or not valid")
