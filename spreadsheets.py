"""Writing CSV that a spreadsheet opens as the text that it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*[=+\-@]")


def csv_bytes(rows: Iterable[Sequence[str | float]], separator: str) -> bytes:
    """The file for these `rows`, with a byte order mark, without which Excel garbles umlauts."""
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [_escape_formula(cell) if isinstance(cell, str) else cell for cell in row]
            for row in rows
        )
        file.flush()
        return buffer.getvalue()


def unescape_formula(name: str) -> str:
    """Remove the apostrophe that `csv_bytes` puts before a text that looks like a formula."""
    return name[1:] if name.startswith("'") and _FORMULA.match(name) else name


def _escape_formula(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the name as a formula."""
    return f"'{name}" if _FORMULA.match(name) else name
