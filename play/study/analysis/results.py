"""What a study's data file holds, as participants and their games with scores."""

import functools
import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np

from ....encoding import Position
from ....evaluation.luck import Turn, luck_of, value_function_of
from ....evaluation.records import Record
from ....evaluation.report import Part
from ... import JsonObject
from ...storage.damage import decoding
from ...storage.database import Database
from ...storage.stored_games import StoredGame, read_actions, read_failure, read_games, read_moves
from ..data import SAMPLING_AGENTS, open_for_reading, recorded
from ..file import PRACTICE, Study
from ..questions import Answer, read_answer
from ..shown_pages import keeps_pages, page_content, questions_in, stored_page

# A game has stalled if it was left with an agent to move, as when the server was stopped.
Status = Literal["finished", "resigned", "abandoned", "agent failed", "stalled", "in progress"]
# What becomes of abandoned games. None stands for the study's own option `abandoned`.
Rule = Literal["loss", "drop"] | None
PLAYED_OUT = ("finished", "resigned")
ENDED = (*PLAYED_OUT, "agent failed")
ALONE = "alone"  # Stands for the agent of a game that has none.


@dataclass
class Sitting:
    """One game of one participant.

    Attributes:
        participant: Their id.
        number: The game's number in their course. The practice game has 0.
        group: Their mirror group, or None in the practice game.
        agent: The label of the agent that held the other seats.
        shown_as: The letter by which they knew that agent.
        seat: Their seat.
        status: How the game stands.
        scores: By seat. Unless the game is finished, they are those of a forfeit.
        stored: The game's row in the data file.
        record: The game as a record.
        moves: Its rows of the table `moves`.
        failure: What went wrong with the agent, if it failed.
    """

    participant: str
    number: int
    group: int | None
    agent: str
    shown_as: str
    seat: int
    status: Status
    scores: list[float]
    stored: StoredGame
    record: Record
    moves: list[sqlite3.Row]
    failure: str | None

    @property
    def person_score(self) -> float:
        """The participant's score."""
        return self.scores[self.seat]

    @property
    def agent_score(self) -> float:
        """The agent's score per seat."""
        return self.agents_share(self.scores)

    def agents_share(self, by_seat: Iterable[float]) -> float:
        """Return the mean of `by_seat` over the agent's seats. In solo, the person's value."""
        values = list(by_seat)
        agents_values = [value for seat, value in enumerate(values) if seat != self.seat]
        return float(np.mean(agents_values or values))


@dataclass
class Participant:
    """Someone who has consented.

    Attributes:
        id: Their participant id.
        slot: Their place in the schedule, once they have begun a game that counts.
        language: The language in which they consented.
        consent: The text to which they agreed.
        consented_at: When they did, in seconds since 1970.
        answers: Their answers by question id, in the words that they were shown.
        code: Their completion code, once they have been shown it.
        sittings: Their games, in order.
        completed: Whether they have played all games and sent the questionnaire.
        is_presumed: Whether their questions and code were stored only after they were shown.
    """

    id: str
    slot: int | None
    language: str
    consent: str
    consented_at: float
    answers: dict[str, Answer]
    code: str | None
    sittings: list[Sitting]
    completed: bool
    is_presumed: bool


@dataclass
class Results:
    """A study's data at one moment.

    Attributes:
        study: The study's file as it is now.
        participants: In the order in which they consented.
        recorded: What `data.recorded` returns.
        sampling_agents: The labels of the agents that sample from their stored probabilities.
    """

    study: Study
    participants: list[Participant]
    recorded: JsonObject
    sampling_agents: list[str]

    @property
    def agents(self) -> list[str]:
        """The agents' labels. A game that people play alone has the one label `ALONE`."""
        return list(self.study.options.agents) or [ALONE]

    @property
    def sittings(self) -> list[Sitting]:
        """All games."""
        return [sitting for participant in self.participants for sitting in participant.sittings]

    @property
    def real_games(self) -> list[Sitting]:
        """All games but those for practice."""
        return [sitting for sitting in self.sittings if sitting.number != PRACTICE]

    def counted(self, rule: Rule = None) -> list[Sitting]:
        """Return the games that count under `rule`.

        Abandoned games and those whose agent failed count only under "loss". A resigned game is a
        loss under both, because people resign when they are behind.
        """
        rule = rule or self.study.options.abandoned
        statuses = (*ENDED, "abandoned") if rule == "loss" else PLAYED_OUT
        return [sitting for sitting in self.real_games if sitting.status in statuses]

    @functools.cached_property
    def luck(self) -> dict[str, np.ndarray]:
        """By game id, what chance was worth to each seat. Empty if the game cannot say."""
        game = self.study.game
        sittings = self.counted("loss")
        if not sittings or not value_function_of(game):
            return {}

        def stored_probabilities(turn: Turn) -> np.ndarray:
            probabilities = np.zeros((len(turn.rows), game.num_actions))
            for index, row in enumerate(turn.rows):
                with decoding(self.study.data_file):
                    stated = probabilities_of(sittings[row].moves[turn.step])
                    probabilities[index, list(stated)] = list(stated.values())
            return probabilities * turn.observations["action_mask"]

        seeds = np.array([sitting.record.seed for sitting in sittings])
        actions = [sitting.record.actions for sitting in sittings]
        agents = np.array([sitting.record.agents for sitting in sittings])
        odds = dict.fromkeys(self.sampling_agents, stored_probabilities)
        luck = luck_of(game, seeds, actions, agents, odds)
        return {sitting.stored.id: by_seat for sitting, by_seat in zip(sittings, luck, strict=True)}

    def agent_luck(self, sitting: Sitting) -> float:
        """Return what chance was worth to the agent in `sitting`, per seat."""
        return sitting.agents_share(self.luck[sitting.stored.id])


class StudyExtras(Protocol):
    """What a game adds to a study's report and export."""

    def report_parts(self, results: Results, /) -> Iterable[Part]:
        """Return more parts for the report."""

    def move_columns(self, results: Results, sitting: Sitting, /) -> dict[str, dict[int, Any]]:
        """Return more columns of moves.csv for one game, each with its values by step."""


def probabilities_of(move: sqlite3.Row) -> dict[int, float]:
    """Return the probabilities that an agent stated for a stored `move`, by action."""
    stored = json.loads(move["probabilities"] or "{}")
    return {int(action): probability for action, probability in stored.items()}


def read_results(study: Study) -> Results:
    """Return the data of `study` at this moment. Its server may be running."""
    with open_for_reading(study) as database, decoding(study.data_file):
        database.read("BEGIN")  # All later reads see the same rows.
        games = read_games(database)
        rows = database.read("SELECT * FROM participants ORDER BY consented_at")
        slots = {row["id"]: row["slot"] for row in rows}
        sittings: dict[str | None, list[Sitting]] = defaultdict(list)
        for game in games:
            sitting = _read_sitting(study, database, game, slots[game.participant])
            sittings[game.participant].append(sitting)
        participants = [
            _read_participant(study, database, row, sittings[row["id"]]) for row in rows
        ]
        sampling_agents = list(json.loads(database.setting(SAMPLING_AGENTS) or "[]"))
        return Results(study, participants, recorded(database), sampling_agents)


def _read_participant(
    study: Study, database: Database, row: sqlite3.Row, sittings: list[Sitting]
) -> Participant:
    participant = row["id"]
    has_played_all = any(
        sitting.number == study.options.games and sitting.status in ENDED for sitting in sittings
    )
    completed = has_played_all and (row["answers"] is not None or not study.options.questionnaire)
    last_page = stored_page(database, participant, "done")
    is_presumed = last_page["shown_at"] is None if last_page else not keeps_pages(database)
    # Someone who has completed the study may still not have seen the last page, with the code.
    has_code = completed and (last_page or is_presumed)

    sent = json.loads(row["answers"] or "{}")
    questions = questions_in(page_content(study, database, participant, "questionnaire"))
    query = "SELECT language FROM answer_languages WHERE participant = ?"
    # Before format 3, only the language of the consent was stored.
    language = database.value(query, participant) or row["language"]
    # The letters go by the order of meeting.
    opponents = dict.fromkeys(sitting.agent for sitting in sittings if sitting.number != PRACTICE)
    answers = {
        key: read_answer(question, language, sent[key], list(opponents))
        for key, question in questions.items()
        if key in sent
    }
    return Participant(
        id=participant,
        slot=row["slot"],
        language=row["language"],
        consent=row["consent"],
        consented_at=row["consented_at"],
        answers=answers,
        code=page_content(study, database, participant, "done")["code"] if has_code else None,
        sittings=sittings,
        completed=completed,
        is_presumed=completed and is_presumed,
    )


def _read_sitting(study: Study, database: Database, stored: StoredGame, slot: int) -> Sitting:
    number = stored.number or PRACTICE
    persons_seat = [seat.agent for seat in stored.seats].index(None)
    opponent = next((seat for seat in stored.seats if seat.agent), None)
    if opponent and number != PRACTICE and opponent.agent not in study.options.agents:
        raise ValueError(f"the study has no agent {opponent.agent!r}")
    about = {"participant": stored.participant, "game": number, "show_facts": stored.show_facts}
    position, record = stored.replay(read_actions(database, stored.id), study.game, study=about)
    moves = read_moves(database, stored.id)
    failure = read_failure(database, stored.id)

    last_activity = moves[-1]["played_at"] if moves else stored.created_at
    status: Status
    if record.finished:
        status = "resigned" if record.forfeit else "finished"
    elif failure is not None:
        status = "agent failed"
    elif time.time() - last_activity < 60 * study.options.abandoned_after_minutes:
        status = "in progress"
    else:
        status = "abandoned" if position.to_move == persons_seat else "stalled"

    return Sitting(
        participant=str(stored.participant),
        number=number,
        group=None if number == PRACTICE else study.schedule.mirror_group(slot),
        agent=str(opponent.agent) if opponent else ALONE,
        shown_as=opponent.name if opponent else "",
        seat=persons_seat,
        status=status,
        scores=_scores(position, record, persons_seat, status == "agent failed"),
        stored=stored,
        record=record,
        moves=moves,
        failure=failure,
    )


def _scores(position: Position, record: Record, person: int, has_agent_failed: bool) -> list[float]:
    """An unfinished game is scored as a forfeit: by the agent if it failed, else by the person."""
    game = position.game
    returns = np.array([record.returns])
    if not record.finished:
        if game.competitive:
            # The agent holds all other seats, so they win or lose together.
            is_person = np.arange(game.players) == person
            has_won = is_person == has_agent_failed
            return (has_won / has_won.sum()).tolist()
        position.forfeit()
        returns += position.rewards
    return game.final_scores(position.states, returns)[0].tolist()
