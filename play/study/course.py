"""A participant's way through a study: games, questionnaire, completion code."""

import contextlib
import json
import sqlite3
import time
import unicodedata

from ...agents import roster
from ...agents.lookup import name_of
from ...configs.judges import names_a_model
from ...errors import LogikatoError
from ...evaluation.pinning.freezing import as_of, frozen
from ...languages import Language
from ...rules.chance import FIRST_EVALUATION_SEED, MAX_SEED
from .. import JsonObject
from ..limits import Limits
from ..live_game import LiveGame
from ..opponents import Opponent
from ..playable import PlayableConfig, page_host
from ..refusal import RefusalError
from ..server.pace import Pace
from ..server.room_registry import RoomRegistry
from ..storage.database import Database, token_hash
from ..storage.stored_games import Seat, StoredGame, read_seat
from .data import SAMPLING_AGENTS, first_generations
from .file import PRACTICE, Study
from .shown_pages import LETTERS, Page, page_content, questions_in, store_page, stored_page

_TRIAL_SECONDS = 2  # An agent's trial game stops after this time, once it has two moves.


def playable_config_of(study: Study) -> PlayableConfig:
    """Return the game of `study` with its agents by label, as they were when it began."""
    host = page_host(study.game)
    agents = dict(study.frozen_agents)
    if study.options.practice and study.game.players > 1:
        agents[_practice_label(study)] = frozen(study.agent(study.options.practice))
    generations = first_generations(study)
    shipped = roster(study.game)
    opponents = {}
    for label, newest in agents.items():
        agent = as_of(newest, study.game, generations)
        name = name_of(agent)
        # Any other agent may run code that crashes natively, so it gets processes of its own.
        is_ours = name in shipped or names_a_model(name)
        time_limit = None if is_ours else study.options.agent_timeout_seconds
        opponents[label] = Opponent(agent, study.game, time_limit=time_limit)
    return PlayableConfig(host, opponents, may_resign=study.options.may_resign)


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
        for label, pinned in study.pinned_agents.items():
            playable.opponents[label].pinned = pinned
        self.pace = _pace_of(study, playable)
        self.rooms = RoomRegistry(database, {study.game.config.name: playable}, limits, self.pace)
        opponents = playable.opponents.items()
        sampling = [label for label, opponent in opponents if opponent.traits.samples_moves]
        database.store_setting(SAMPLING_AGENTS, json.dumps(sampling))

    async def progress(self, token: str) -> JsonObject:
        """Return the participant's `stage`, with what its page needs.

        The stage is "ready" for the game `number`, in that "game", "questionnaire" or "done".
        """
        options = self.study.options
        participant, answers = self._participant(token)
        query = "SELECT id, number FROM games WHERE participant = ? ORDER BY number DESC"
        latest_game = self._database.row(query, participant)
        number = PRACTICE if options.practice else 1
        if latest_game:
            game_id, number = latest_game
            if not self.rooms.room(game_id).is_over:
                seat_token = await self._hand_over_seat(token, game_id, number)
                return {"stage": "game", "number": number, "seat_token": seat_token}
            number += 1
        if number <= options.games:
            return {"stage": "ready", "number": number}

        # The questions are sent only now, because they may give away what the study is about.
        page: Page = "questionnaire" if options.questionnaire and answers is None else "done"
        if not stored_page(self._database, participant, page):
            await store_page(self.study, self._database, participant, page)
        content = page_content(self.study, self._database, participant, page)
        return {"stage": page, "participant": participant, **content}

    async def begin_game(self, token: str, number: int) -> None:
        """Deal the game `number` if it is due. Asking again, or for another one, does nothing."""
        if await self.progress(token) != {"stage": "ready", "number": number}:
            return
        study = self.study
        participant, _ = self._participant(token)
        if number == PRACTICE:
            seed = self._seed(participant, time.time())
            own_seat = 0
            opponent = Seat("", _practice_label(study))
        else:
            fixture = study.schedule.fixture(await self._slot(participant), number - 1)
            seed = self._seed(*fixture.deal)
            own_seat = fixture.seat
            labels = list(study.options.agents) or [""]  # A solo game has no agent.
            opponent = Seat(LETTERS[(number - 1) % len(labels)], labels[fixture.agent])
        seats = [opponent] * study.game.players
        seats[own_seat] = Seat("", token_hash=token_hash(self._seat_token(token, number)))
        show_facts = study.options.show_facts
        stored = StoredGame.of(
            study.game, seed, seats, show_facts=show_facts, participant=participant, number=number
        )
        with contextlib.suppress(sqlite3.IntegrityError):  # A doubled request was first.
            await self.rooms.open(stored)

    async def answer(
        self, token: str, answers: dict[str, int | str], language: Language | None
    ) -> None:
        """Store the `answers` by question id, once, and only when they are due.

        The questions were shown in `language`. None stands for that of the consent text.
        """
        answers = {key: answer for key, answer in answers.items() if not _is_blank(answer)}
        progress = await self.progress(token)

        def store(connection: sqlite3.Connection) -> None:
            participant = progress["participant"]
            statement = "UPDATE participants SET answers = ? WHERE id = ? AND answers IS NULL"
            is_first = connection.execute(statement, (json.dumps(answers), participant)).rowcount
            if is_first and language:
                statement = "INSERT INTO answer_languages VALUES (?, ?)"
                connection.execute(statement, (participant, language))

        if progress["stage"] == "questionnaire":
            _check_answers(answers, progress)
            await self._database.write(store)
        _, stored_answers = self._participant(token)
        if stored_answers and json.loads(stored_answers) != answers:
            raise RefusalError(409, "answered", "other answers were sent before, and they stand")

    def _participant(self, token: str) -> sqlite3.Row:
        """Return the `id` and the `answers` of the participant who has `token`."""
        query = "SELECT id, answers FROM participants WHERE token_hash = ?"
        participant = self._database.row(query, token_hash(token))
        if participant is None:
            raise RefusalError(401, "unknown_token", "this token belongs to no participant")
        return participant

    def _seat_token(self, token: str, number: int) -> str:
        return self._database.derive("seat", token, number)

    async def _hand_over_seat(self, token: str, game_id: str, number: int) -> str:
        """Return the seat's token. If another browser began the game, that one loses the seat."""
        seat_token = self._seat_token(token, number)
        if not read_seat(self._database, seat_token):
            await self._database.execute(
                "UPDATE seats SET token_hash = ? WHERE game = ? AND agent IS NULL "
                "AND EXISTS (SELECT 1 FROM participants WHERE token_hash = ?)",
                token_hash(seat_token),
                game_id,
                token_hash(token),
            )
        return seat_token

    def _seed(self, *deal: object) -> int:
        """A seed that cannot be guessed, and that training never draws."""
        secret = int(self._database.derive("deal", *deal), 16)
        return FIRST_EVALUATION_SEED + secret % (MAX_SEED - FIRST_EVALUATION_SEED)

    async def _slot(self, participant: str) -> int:
        """Return the participant's place in the schedule, and assign it if they have none yet.

        That happens at their first game that counts, so those who leave earlier upset no balance.
        """

        def change(connection: sqlite3.Connection) -> int:
            query = "SELECT slot FROM participants WHERE id = ?"
            row = connection.execute(query, [participant]).fetchone()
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
            connection.execute("UPDATE participants SET slot = ? WHERE id = ?", (slot, participant))
            return slot

        return await self._database.write(change)


def _practice_label(study: Study) -> str:
    return f"{study.options.practice} (practice)"


def _pace_of(study: Study, playable: PlayableConfig) -> Pace:
    """Several agents all take as long as the slowest, unless the study wants no pauses at all."""
    options = study.options
    disguised = list(options.agents) if len(options.agents) > 1 and options.agent_seconds else []
    pace = Pace(options.agent_seconds, options.agent_timeout_seconds, disguised)
    for label in disguised:
        opponent = playable.opponents[label]
        opponent.prepare_spare_process()  # A move that waits for a start would stand out.
        # The first game is not timed, because it may have to wait for the compiler.
        _trial_game(LiveGame(playable.host, 0, []), opponent, options.agent_timeout_seconds)
        game = LiveGame(playable.host, 1, [])
        for seconds in _trial_game(game, opponent, options.agent_timeout_seconds):
            pace.note(label, seconds)
    return pace


def _trial_game(live: LiveGame, opponent: Opponent, timeout: float) -> list[float]:
    """Let `opponent` play all seats for a short while, and return the seconds of each move."""
    seconds: list[float] = []
    # A failure only ends the trial. Should it happen in someone's game, it is reported there.
    with contextlib.suppress(Exception, SystemExit):
        while live.to_move is not None and (len(seconds) < 2 or sum(seconds) < _TRIAL_SECONDS):
            started = time.monotonic()
            thinking = opponent.threads.submit(live.agents_decision, opponent, live.to_move)
            live.play(thinking.result(timeout).action)
            seconds.append(time.monotonic() - started)
    return seconds


def _is_blank(answer: int | str) -> bool:
    """Whether it has only spaces, and characters that show nothing."""
    return isinstance(answer, str) and all(unicodedata.category(c)[0] in "ZC" for c in answer)


def _check_answers(answers: dict[str, int | str], page: JsonObject) -> None:
    questions = questions_in(page)
    if answers.keys() - questions.keys():
        raise LogikatoError("an answer belongs to no question")
    for key, question in questions.items():
        needs_check = question.required or key in answers
        if needs_check and not question.accepts(answers.get(key)):
            raise LogikatoError(f"the answer to {key!r} is missing or not valid")
