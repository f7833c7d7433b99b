"""The curve file: learning curves as CSV, with a row for each point and opponent."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ...errors import LogikatoError
from ...files import is_folder, read_text, user_path
from ...spreadsheets import csv_bytes, unescape_formula
from ...validation import validate
from .folder import MAX_BYTES, CurvePoint, RunFolder, runs_under

ALONE = "score"  # In a `CurvePoint`, this stands for the opponent of a config that has none.

# A German spreadsheet saves 0.5 as 0,5.
Decimal = Annotated[float, BeforeValidator(lambda cell: str(cell).replace(",", "."))]


class CurveRow(BaseModel):
    """One run's score against one opponent at one moment. The fields are the file's columns."""

    model_config = ConfigDict(allow_inf_nan=False)

    config: str
    method: str = ""
    seed: int | None = None
    steps: int = Field(ge=0)
    minutes: Decimal = Field(ge=0)
    opponent: str = ""
    score: Decimal
    low: Decimal | None = None
    high: Decimal | None = None


def curve_rows(
    points: Iterable[CurvePoint], config: str, method: str, seed: int | None
) -> list[CurveRow]:
    """Return the rows for the `points` of one run, which the other arguments describe."""
    return [
        CurveRow(
            config=config,
            method=method,
            seed=seed,
            steps=point["steps"],
            minutes=point["minutes"],
            opponent="" if opponent == ALONE else opponent,
            score=score,
            low=low,
            high=high,
        )
        for point in points
        for opponent, (score, low, high) in point["scores"].items()
    ]


def curve_csv(rows: Iterable[CurveRow]) -> bytes:
    """Return the content of a curve file with these rows."""
    cells = (["" if value is None else value for _, value in row] for row in rows)
    return csv_bytes([list(CurveRow.model_fields), *cells], ",")


def read_curves(source: str) -> dict[str, list[CurveRow]]:
    """Return the rows of a curve file, or of each run in or under a folder, by their paths."""
    if not is_folder(user_path(source)):
        return {source: read_curve_file(source)}
    return {run: _rows_of_run(RunFolder(run)) for run in runs_under(source) or [source]}


def read_curve_file(path: str | Path) -> list[CurveRow]:
    """Return the rows of the curve file at `path`, also after a spreadsheet has saved it."""
    text = read_text(user_path(path), "the curve", MAX_BYTES).strip()
    rows = []
    try:
        separator = csv.Sniffer().sniff(text.partition("\n")[0][:200], ",;\t").delimiter
        table = csv.DictReader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for cells in table:
            if any(cells.pop(None, ())):
                raise csv.Error(f"line {table.line_num} has more cells than the heading")
            filled = {
                column.strip().lower(): unescape_formula(cell.strip())
                for column, cell in cells.items()
                if cell
            }
            if filled:
                rows.append(validate(CurveRow, filled, f"{path}, line {table.line_num}"))
    except csv.Error as error:
        columns = ", ".join(CurveRow.model_fields)
        raise LogikatoError(f"{path} is no CSV with the columns {columns}: {error}") from None
    if not rows:
        raise LogikatoError(f"{path} has no learning curve yet")
    return rows


def _rows_of_run(folder: RunFolder) -> list[CurveRow]:
    """Read progress.json, which runs of every release have."""
    plan = folder.read_plan()
    try:
        points = folder.read_progress().curve
    except LogikatoError as error:
        raise LogikatoError(f"{error}; `logikato train --resume` mends it") from None
    if not points:
        raise LogikatoError(f"{folder.path} has no learning curve yet")
    return curve_rows(points, plan.config_name, plan.recipe, plan.seed)
