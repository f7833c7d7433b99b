"""A study as tidy CSV files and game records."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ....evaluation.records import replay, write_records
from ....files import write_atomically
from ....spreadsheets import csv_bytes
from ...storage.damage import decoding
from ..answers import labels_of
from ..course import PRACTICE
from ..file import first_text
from .results import Results

Row = dict[str, Any]
_ABOUT_GAME = ("participant", "game", "practice")
COLUMNS = {
    "participants": (
        *("participant", "slot", "language", "consented_at", "games_finished", "completed"),
        *("completion_code", "consent", "wording_presumed"),
    ),
    "games": (
        *(*_ABOUT_GAME, "mirror_group", "deal", "agent", "shown_as", "seat", "show_facts"),
        *("status", "counted", "person_score", "agent_score", "moves", "started_at"),
        *("agent_luck_corrected", "failure"),
    ),
    "moves": (
        *(*_ABOUT_GAME, "step", "seat", "player", "action", "move", "played_at", "seconds"),
        *("probability", "probabilities"),
    ),
    "answers": ("participant", "question", "number", "text", "agent", "question_text", "options"),
}


def export(results: Results, folder: Path) -> list[Path]:
    tables = {
        "participants": _participants(results),
        "games": _games(results),
        "moves": _moves(results),
        "answers": _answers(results),
    }
    for name, rows in tables.items():
        write_atomically(folder / f"{name}.csv", _csv(COLUMNS[name], rows))
    write_records(folder / "records.jsonl", (sitting.record for sitting in results.sittings))
    return [*(folder / f"{name}.csv" for name in tables), folder / "records.jsonl"]


def _csv(columns: Iterable[str], rows: Iterable[Row]) -> bytes:
    listed = list(rows)
    header = list(dict.fromkeys([*columns, *(listed[0] if listed else ())]))
    return csv_bytes([header, *([_cell(row[key]) for key in header] for row in listed)], ",")


def _cell(value: Any) -> str | float:
    if isinstance(value, str):
        return value.strip()  # a leading tab or space would hide a formula from the escaping
    return "" if value is None else int(value) if isinstance(value, bool) else value


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _participants(results: Results) -> Iterator[Row]:
    for each in results.participants:
        finished = [s for s in each.sittings if s.status == "finished" and s.number != PRACTICE]
        values = (each.id, each.slot, each.language, _time(each.consented_at), len(finished))
        more = (each.completed, each.code, each.consent, each.is_presumed)
        yield dict(zip(COLUMNS["participants"], (*values, *more), strict=True))


def _games(results: Results) -> Iterator[Row]:
    counted = {sitting.stored.id for sitting in results.counted(results.study.options.abandoned)}
    deals: dict[int, int] = {}  # a seed is too long for a spreadsheet's numbers
    for each in results.sittings:
        has_score = each.status == "finished" or each.stored.id in counted
        has_luck = has_score and each.stored.id in results.luck
        yield {
            "participant": each.participant,
            "game": each.number,
            "practice": each.number == PRACTICE,
            "mirror_group": each.group,
            "deal": deals.setdefault(each.record.seed, len(deals) + 1),
            "agent": each.agent,
            "shown_as": each.shown_as,
            "seat": each.seat,
            "show_facts": each.stored.show_facts,
            "status": each.status,
            "counted": each.stored.id in counted,
            "person_score": each.person_score if has_score else None,
            "agent_score": each.agent_score if has_score and len(each.scores) > 1 else None,
            "moves": len(each.moves),
            "started_at": _time(each.stored.created_at),
            "agent_luck_corrected": results.agent_score(each, True) if has_luck else None,
            "failure": each.failure,
        }


def _moves(results: Results) -> Iterator[Row]:
    extras = results.study.game.spec.study_extras()
    for sitting in results.sittings:
        more = extras.move_columns(results, sitting) if extras else {}
        steps = replay(sitting.record, results.study.game)
        for row, step in zip(sitting.moves, steps, strict=False):
            with decoding(results.study.data_file):
                shares = dict(json.loads(row["probabilities"] or "{}"))
            yield {
                "participant": sitting.participant,
                "game": sitting.number,
                "practice": sitting.number == PRACTICE,
                **{key: row[key] for key in ("step", "seat", "seconds", "probabilities")},
                "action": None if isinstance(step.action, dict) else step.action,
                "player": sitting.record.agents[row["seat"]],
                "move": json.dumps(step.move, ensure_ascii=False),
                "played_at": _time(row["played_at"]),
                "probability": shares.get(str(row["action"]), 0.0) if shares else None,
                **{column: values.get(row["step"]) for column, values in more.items()},
            }


def _answers(results: Results) -> Iterator[Row]:
    for participant in results.participants:
        for id, (question, number, text, agent) in participant.meant.items():
            labels = json.dumps(labels_of(question), ensure_ascii=False) if number else None
            answer = participant.id, id, number, None if question.type == "scale" else text
            values = *answer, agent, first_text(question.text), labels
            yield dict(zip(COLUMNS["answers"], values, strict=True))
