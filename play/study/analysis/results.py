"""What a study's data file holds, as participants and their games with scores."""

import functools
import json
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import numpy as np

from ....encoding import Position
from ....evaluation.luck import Turn, luck_of, value_function_of
from ....evaluation.records import Record
from ...storage.damage import decoding
from ...storage.database import Database
from ...storage.stored_games import StoredGame, action_of, read_failure, read_games, read_moves
from ..answers import Answer, read_answers
from ..course import PRACTICE
from ..data import agents_by_lot, open_for_reading, recorded
from ..file import Study
from ..shown import content_of, keeps_pages, questions_in, stored_page

# A game has stalled if it was left with an agent to move, as when the server was stopped.
Status = Literal["finished", "abandoned", "agent failed", "stalled", "in progress"]
ENDED = ("finished", "agent failed")
ALONE = "alone"  # stands for the agent of a game without one


@dataclass
class Sitting:
    """One game of one participant. Unless it is finished, `scores` are those of a forfeit."""

    participant: str
    number: int
    group: int | None  # the mirror group; None in practice
    agent: str
    shown_as: str
    seat: int
    status: Status
    scores: list[float]
    stored: StoredGame
    record: Record
    moves: list[sqlite3.Row]
    failure: str | None = None  # what went wrong with the agent

    @property
    def person_score(self) -> float:
        return self.scores[self.seat]

    @property
    def agent_score(self) -> float:
        return self.agents_share(self.scores)

    def agents_share(self, by_seat: Iterable[float]) -> float:
        """The mean over the agent's seats; without any, the person's."""
        values = list(by_seat)
        others = [value for seat, value in enumerate(values) if seat != self.seat]
        return float(np.mean(others or values))


@dataclass
class Participant:
    id: str
    slot: int | None
    language: str
    consent: str
    consented_at: float
    answers: dict[str, Any]
    code: str | None  # None until they have received it
    sittings: list[Sitting]
    completed: bool = False
    meant: dict[str, Answer] = field(default_factory=dict)  # `answers`, in the words they saw
    is_presumed: bool = False  # their questions and code were not stored when they were shown


@dataclass
class Results:
    study: Study
    participants: list[Participant]
    recorded: dict[str, Any]
    by_lot: list[str] = field(default_factory=list)  # the agents that draw their moves

    @property
    def sittings(self) -> list[Sitting]:
        return [sitting for participant in self.participants for sitting in participant.sittings]

    @property
    def real_games(self) -> list[Sitting]:
        return [sitting for sitting in self.sittings if sitting.number != PRACTICE]

    def counted(self, rule: str) -> list[Sitting]:
        """The games that count if those that someone left are a "loss", or if they "drop" out."""
        statuses = (*ENDED, "abandoned") if rule == "loss" else ("finished",)
        return [sitting for sitting in self.real_games if sitting.status in statuses]

    @functools.cached_property
    def luck(self) -> dict[str, np.ndarray]:
        """By game id, what chance was worth to each seat; empty if the game cannot say."""
        game, games = self.study.game, self.counted("loss")
        if not games or not value_function_of(game):
            return {}

        def odds(turn: Turn) -> np.ndarray:
            shares = np.zeros((len(turn.rows), game.num_actions))
            for own, row in zip(shares, turn.rows, strict=True):
                with decoding(self.study.data_file):
                    stated = json.loads(games[row].moves[turn.step]["probabilities"] or "{}")
                    own[list(map(int, stated))] = list(stated.values())
            return shares * turn.seen["action_mask"]

        seeds, actions, names = zip(
            *((s.record.seed, s.record.actions, s.record.agents) for s in games), strict=True
        )
        by_lot = dict.fromkeys(self.by_lot, odds)
        luck = luck_of(game, np.array(seeds), actions, np.array(names), by_lot)
        return {sitting.stored.id: own for sitting, own in zip(games, luck, strict=True)}

    def agent_score(self, sitting: Sitting, corrected: bool) -> float:
        luck = sitting.agents_share(self.luck[sitting.stored.id]) if corrected else 0
        return sitting.agent_score - luck


def read_results(study: Study) -> Results:
    """A snapshot: the server may be running."""
    with open_for_reading(study) as database, decoding(study.data_file):
        database.read("BEGIN")
        rows = database.read("SELECT * FROM participants ORDER BY consented_at")
        slots = {row["id"]: row["slot"] for row in rows}
        sittings: dict[str | None, list[Sitting]] = {id: [] for id in slots}
        for stored in read_games(database):
            moves, failure = read_moves(database, stored.id), read_failure(database, stored.id)
            sitting = _sitting(study, stored, moves, slots[stored.participant], failure)
            sittings[stored.participant].append(sitting)
        participants = [_participant(study, database, row, sittings[row["id"]]) for row in rows]
        return Results(study, participants, recorded(database), agents_by_lot(database))


def _participant(
    study: Study, database: Database, row: sqlite3.Row, own: list[Sitting]
) -> Participant:
    options, id, answers = study.options, row["id"], json.loads(row["answers"] or "{}")
    has_played = any(each.number == options.games and each.status in ENDED for each in own)
    is_done = has_played and (row["answers"] is not None or not options.questionnaire)
    last_page = stored_page(database, id, "done")
    is_presumed = last_page["shown_at"] is None if last_page else not keeps_pages(database)
    has_code = is_done and (last_page or is_presumed)
    met = {each.shown_as: each.agent for each in own if each.number != PRACTICE}
    questions = questions_in(content_of(study, database, id, "questionnaire"))
    return Participant(
        **{key: row[key] for key in ("id", "slot", "language", "consent", "consented_at")},
        answers=answers,
        code=content_of(study, database, id, "done")["code"] if has_code else None,
        sittings=own,
        completed=is_done,
        meant=read_answers(answers, questions, [met[letter] for letter in sorted(met)]),
        is_presumed=is_done and is_presumed,
    )


def _sitting(
    study: Study, stored: StoredGame, moves: list[sqlite3.Row], slot: int, failure: str | None
) -> Sitting:
    game, number = study.game, stored.number or PRACTICE
    seat = next(index for index, each in enumerate(stored.seats) if each.agent is None)
    opponent = next((each for each in stored.seats if each.agent), None)
    if opponent and number != PRACTICE and opponent.agent not in study.options.agents:
        raise ValueError(f"the study has no agent {opponent.agent!r}")
    about = {"participant": stored.participant, "game": number, "show_facts": stored.show_facts}
    record = stored.record(list(map(action_of, moves)), game, study=about)
    idle_seconds = time.time() - (moves[-1]["played_at"] if moves else stored.created_at)
    is_recent = idle_seconds < 60 * study.options.abandoned_after_minutes
    status: Status = "finished"
    position = stored.position_after(record.actions, game)
    scores = game.final_scores(position.states, np.array([record.returns]))[0].tolist()
    if not record.finished:
        idle: Status = "abandoned" if position.to_move == seat else "stalled"
        status = "agent failed" if failure is not None else "in progress" if is_recent else idle
        scores = _forfeited(position, record, seat, by_agent=failure is not None)
    return Sitting(
        participant=str(stored.participant),
        number=number,
        group=None if number == PRACTICE else study.schedule.mirror_group(slot),
        agent=str(opponent.agent) if opponent else ALONE,
        shown_as=opponent.name if opponent else "",
        seat=seat,
        status=status,
        scores=scores,
        stored=stored,
        record=record,
        moves=moves,
        failure=failure,
    )


def _forfeited(position: Position, record: Record, person: int, by_agent: bool) -> list[float]:
    """The scores if the person gives up or, with all its seats, the agent."""
    players = position.game.players
    if position.game.competitive:
        own, others = (1.0, 0.0) if by_agent else (0.0, 1 / (players - 1))
        return [own if seat == person else others for seat in range(players)]
    position.forfeit()
    return np.add(record.returns, position.rewards).tolist()


class StudyExtras(Protocol):
    """What a game adds to a study's report and export."""

    def report_parts(self, results: Results, /) -> list[Any]: ...

    def move_columns(self, results: Results, sitting: Sitting, /) -> dict[str, dict[int, Any]]: ...
