"""A study as tidy CSV files and game records."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from ....evaluation.records import replay
from ....evaluation.records.files import records_bytes
from ....spreadsheets import csv_bytes
from ...storage.damage import decoding
from ...storage.stored_games import RESIGN
from ..data import write_results
from ..file import PRACTICE
from ..shown_pages import present_questions
from .questionnaire import answer_groups
from .results import PLAYED_OUT, Results, Sitting, probabilities_of
from .summary import luck_corrected_by_game

Cell = str | float | None
Row = dict[str, Cell]

# A table has these columns even while it has no row. A game may add more to moves.csv.
_HEADERS = {
    "participants": (
        "participant slot language consented_at games_finished completed completion_code consent "
        "wording_presumed"
    ),
    "games": (
        "participant game practice mirror_group deal agent shown_as seat show_facts status counted "
        "person_score agent_score moves started_at agent_luck_corrected failure"
    ),
    "moves": (
        "participant game practice step seat player action move played_at seconds probability "
        "probabilities"
    ),
    "answers": (
        "participant question number text agent question_text options language wording "
        "wording_is_present"
    ),
}


def export(results: Results, folder: Path, overwrite: bool = False) -> list[Path]:
    """Write the tables and the records of `results` into `folder`, and return the files.

    Without `overwrite`, only the unchanged files of an earlier export are replaced.
    """
    tables = {
        "participants": _participants(results),
        "games": _games(results),
        "moves": _moves(results),
        "answers": _answers(results),
    }
    contents = {
        folder / f"{name}.csv": _csv(_HEADERS[name].split(), list(rows))
        for name, rows in tables.items()
    }
    records = (sitting.record for sitting in results.sittings)
    contents[folder / "records.jsonl"] = records_bytes(records)
    write_results(results.study, contents, overwrite, "study export")
    return list(contents)


def _csv(header: Iterable[str], rows: Sequence[Row]) -> bytes:
    columns = list(rows[0] if rows else header)
    return csv_bytes([columns, *([_cell(row[column]) for column in columns] for row in rows)], ",")


def _cell(value: Cell) -> str | float:
    if value is None:
        return ""
    if isinstance(value, str):
        return value.strip()  # A leading tab or space would hide a formula from the escaping.
    return int(value) if isinstance(value, bool) else value


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _participants(results: Results) -> Iterator[Row]:
    for participant in results.participants:
        real_games = [game for game in participant.sittings if game.number != PRACTICE]
        yield {
            "participant": participant.id,
            "slot": participant.slot,
            "language": participant.language,
            "consented_at": _time(participant.consented_at),
            "games_finished": sum(game.status == "finished" for game in real_games),
            "completed": participant.completed,
            "completion_code": participant.code,
            "consent": participant.consent,
            "wording_presumed": participant.is_presumed,
        }


def _which_game(sitting: Sitting) -> Row:
    return {
        "participant": sitting.participant,
        "game": sitting.number,
        "practice": sitting.number == PRACTICE,
    }


def _games(results: Results) -> Iterator[Row]:
    corrected = luck_corrected_by_game(results)
    counted_ids = {game.stored.id for game in results.counted()}
    deal_numbers: dict[int, int] = {}  # By seed, which is too long for a spreadsheet's numbers.
    for sitting in results.sittings:
        is_counted = sitting.stored.id in counted_ids
        has_score = is_counted or sitting.status in PLAYED_OUT
        has_agent = len(sitting.scores) > 1
        yield _which_game(sitting) | {
            "mirror_group": sitting.group,
            "deal": deal_numbers.setdefault(sitting.record.seed, len(deal_numbers) + 1),
            "agent": sitting.agent,
            "shown_as": sitting.shown_as,
            "seat": sitting.seat,
            "show_facts": sitting.stored.show_facts,
            "status": sitting.status,
            "counted": is_counted,
            "person_score": sitting.person_score if has_score else None,
            "agent_score": sitting.agent_score if has_score and has_agent else None,
            "moves": len(sitting.moves),
            "started_at": _time(sitting.stored.created_at),
            "agent_luck_corrected": corrected.get(sitting.stored.id),
            "failure": sitting.failure,
        }


def _moves(results: Results) -> Iterator[Row]:
    game = results.study.game
    extras = game.spec.study_extras()
    for sitting in results.sittings:
        extra_columns = extras.move_columns(results, sitting) if extras else {}
        # A resignation is paired with the replay's final position, which has no move.
        for move, step in zip(sitting.moves, replay(sitting.record, game), strict=False):
            with decoding(results.study.data_file):
                probabilities = probabilities_of(move)
            yield _which_game(sitting) | {
                "step": move["step"],
                "seat": move["seat"],
                "player": sitting.record.agents[move["seat"]],
                "action": None if isinstance(step.action, dict) else step.action,
                "move": json.dumps(step.move or RESIGN, ensure_ascii=False),
                "played_at": _time(move["played_at"]),
                "seconds": move["seconds"],
                "probability": probabilities.get(move["action"], 0.0) if probabilities else None,
                "probabilities": move["probabilities"],
                **{column: values.get(move["step"]) for column, values in extra_columns.items()},
            }


def _answers(results: Results) -> Iterator[Row]:
    questions = {question.id: question for question in present_questions(results.study)}
    groups = {
        (question.id, group.wording): group
        for question in questions.values()
        for group in answer_groups(results, question)
    }
    for participant in results.participants:
        for question_id, answer in participant.answers.items():
            group = groups[question_id, answer.wording]
            labels = json.dumps(answer.wording.labels, ensure_ascii=False)
            yield {
                "participant": participant.id,
                "question": question_id,
                "number": answer.number,
                "text": None if questions[question_id].type == "scale" else answer.text,
                "agent": answer.agent,
                "question_text": answer.wording.text,
                "options": labels if answer.number else None,
                "language": answer.language,
                "wording": group.number,
                "wording_is_present": group.is_present,
            }
