"""What a study's data file holds, as participants and their games with scores."""

import json
import sqlite3
import time
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ...encoding import Game, Position
from ...evaluation.records import Record
from ..damage import decoding
from ..stored_games import StoredGame, action_of, read_games, read_moves
from .course import PRACTICE, completion_code
from .data import open_for_reading, recorded
from .file import Study

Status = Literal["finished", "abandoned", "in progress"]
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

    @property
    def person_score(self) -> float:
        return self.scores[self.seat]

    @property
    def agent_score(self) -> float:
        """The mean over the agent's seats; without any, the person's score."""
        others = [score for seat, score in enumerate(self.scores) if seat != self.seat]
        return float(np.mean(others or self.scores))


@dataclass
class Participant:
    id: str
    slot: int | None
    language: str
    consent: str
    consented_at: float
    answers: dict[str, Any]
    code: str | None  # None until they have completed the study
    sittings: list[Sitting]


@dataclass
class Results:
    study: Study
    participants: list[Participant]
    recorded: dict[str, Any]

    @property
    def sittings(self) -> list[Sitting]:
        return [sitting for participant in self.participants for sitting in participant.sittings]

    @property
    def real_games(self) -> list[Sitting]:
        return [sitting for sitting in self.sittings if sitting.number != PRACTICE]

    def counted(self, rule: str) -> list[Sitting]:
        """The games that count if abandoned ones are a "loss", or if they "drop" out."""
        statuses = ("finished", "abandoned") if rule == "loss" else ("finished",)
        return [sitting for sitting in self.real_games if sitting.status in statuses]


def read_results(study: Study) -> Results:
    """A snapshot: the server may be running."""
    options = study.options
    with open_for_reading(study) as database, decoding(study.data_file):
        database.read("BEGIN")
        rows = database.read("SELECT * FROM participants ORDER BY consented_at")
        slots = {row["id"]: row["slot"] for row in rows}
        sittings: dict[str | None, list[Sitting]] = {id: [] for id in slots}
        for stored in read_games(database):
            moves = read_moves(database, stored.id)
            sitting = _sitting(study, stored, moves, slots[stored.participant])
            sittings[stored.participant].append(sitting)
        participants = []
        for row in rows:
            own = sittings[row["id"]]
            has_played = any(s.number == options.games and s.status == "finished" for s in own)
            is_done = has_played and (row["answers"] is not None or not options.questionnaire)
            code = completion_code(study, database, row["id"]) if is_done else None
            facts = {key: row[key] for key in ("id", "slot", "language", "consent", "consented_at")}
            answers = json.loads(row["answers"] or "{}")
            if not all(q.takes(answers[q.id]) for q in options.questionnaire if q.id in answers):
                raise ValueError(f"an answer of {row['id']} fits no question")
            participants.append(Participant(**facts, answers=answers, code=code, sittings=own))
        return Results(study, participants, recorded(database))


def _sitting(study: Study, stored: StoredGame, moves: list[sqlite3.Row], slot: int) -> Sitting:
    game, number = study.game, stored.number or PRACTICE
    seat = next(index for index, each in enumerate(stored.seats) if each.agent is None)
    opponent = next((each for each in stored.seats if each.agent), None)
    if opponent and number != PRACTICE and opponent.agent not in study.options.agents:
        raise ValueError(f"the study has no agent {opponent.agent!r}")
    about = {"participant": stored.participant, "game": number, "show_facts": stored.show_facts}
    record = stored.record(list(map(action_of, moves)), game, study=about)
    idle_seconds = time.time() - (moves[-1]["played_at"] if moves else stored.created_at)
    is_recent = idle_seconds < 60 * study.options.abandoned_after_minutes
    return Sitting(
        participant=str(stored.participant),
        number=number,
        group=None if number == PRACTICE else study.schedule.mirror_group(slot),
        agent=str(opponent.agent) if opponent else ALONE,
        shown_as=opponent.name if opponent else "",
        seat=seat,
        status="finished" if record.finished else "in progress" if is_recent else "abandoned",
        scores=_scores(game, record, seat),
        stored=stored,
        record=record,
        moves=moves,
    )


def _scores(game: Game, record: Record, person: int) -> list[float]:
    if record.finished:
        return game.scores(np.array(record.returns)).tolist()
    if game.competitive:  # whoever was to move, it is the person who left
        return [0.0 if seat == person else 1 / (game.players - 1) for seat in range(game.players)]
    position = Position(game, record.seed)
    for action in record.actions:
        position.play(action)
    position.forfeit()
    return np.add(record.returns, position.rewards).tolist()
