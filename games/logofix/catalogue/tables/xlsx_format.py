"""Rows of text to and from Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from .....errors import LogikatoError
from .layout import SAMPLED_ROWS

# Sheets are streamed; all other parts are held in memory.
MAX_SHEET_BYTES = 2**30
MAX_OTHER_BYTES = 64 * 2**20
# Real workbooks shrink about tenfold; small ones are harmless however well they pack.
MAX_PACKING_RATIO = 100
_HARMLESS_BYTES = 8 * 2**20

_EXCEL_ROWS = 2**20


def read_rows(content: bytes, notices: list[str]) -> Iterator[list[str]]:
    """Return the rows of the fullest sheet, and name any other sheets in `notices`."""
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            sheet = _table_sheet(book, notices)
        for row in islice(sheet.iter_rows(), _EXCEL_ROWS):
            yield [_text(cell) for cell in row]
    except LogikatoError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged file causes.
        raise LogikatoError(f"not a readable xlsx workbook ({error})") from None


def xlsx_bytes(rows: Iterable[Sequence[str | float]]) -> bytes:
    """Return a workbook of one sheet with these `rows`, in which no text is a formula."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("catalogue")
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 20
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _cell(sheet: Any, value: str | float) -> Any:
    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # Even if it starts with "=".
        cell.number_format = "@"
        return cell
    if float(f"{value:.16g}") == value:
        return value
    # openpyxl writes 16 digits, and some shares need 17 to come back unchanged.
    cell = WriteOnlyCell(sheet, repr(value))
    cell.data_type = "n"
    return cell


def _check_archive(content: bytes) -> None:
    # zipfile never unpacks more than a part's declared size.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    if "[Content_Types].xml" not in sizes:
        raise LogikatoError("a zip or OpenDocument file, not a workbook; save it as xlsx or CSV")
    sheets = sum(size for name, size in sizes.items() if name.startswith("xl/worksheets/"))
    for what, size, limit in (
        ("sheets", sheets, MAX_SHEET_BYTES),
        ("texts, styles and pictures", sum(sizes.values()) - sheets, MAX_OTHER_BYTES),
        ("parts", sum(sizes.values()), _HARMLESS_BYTES + MAX_PACKING_RATIO * len(content)),
    ):
        if size > limit:
            raise LogikatoError(f"its {what} unpack to {size:,} bytes: the limit is {limit:,}")


def _table_sheet(book: Any, notices: list[str]) -> Any:
    """The visible sheet with the most cells at its top, which passes over a cover sheet."""
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if not sheets:
        raise LogikatoError("the workbook has no visible sheet")
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs store a wrong size.
    filled = {sheet: _filled_cells(sheet) for sheet in sheets}
    fullest = max(sheets, key=filled.__getitem__)
    others = [repr(sheet.title) for sheet in sheets if sheet is not fullest and filled[sheet]]
    if others:
        notices.append(f"read the sheet {fullest.title!r}, and not {', '.join(others)}")
    return fullest


def _filled_cells(sheet: Any) -> int:
    rows = islice(sheet.iter_rows(values_only=True), SAMPLED_ROWS)
    return sum(value is not None for row in rows for value in row)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if type(value) in (int, float) and "%" in cell.number_format:
        # As the sheet shows it, so that a declared scale does not apply to it.
        sign_is_only_text = '%"' in cell.number_format
        return f"{value}%" if sign_is_only_text else f"{Decimal(str(value)) * 100}%"
    return str(value)
