"""Rows of text from CSV and TSV, in the dialects that spreadsheets save."""

import csv
import re
from collections.abc import Iterator

from .....errors import LogikatoError
from .....files import decode
from .....spreadsheets import unescape_formula

_SAMPLE_LENGTH = 2**14
# CleverCSV is shown no texts: matching a long one against its patterns can take minutes.
_TEXT = re.compile(r'(?:[^\d\t;|,"\r\n]|\d{20})[^\t;|,"\r\n]*')
_MAX_LINE_LENGTH = 2**21
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_FIRST_ACCENT = re.compile(r"[^\0-\x7f]\w{0,20}")


def read_rows(content: bytes, notices: list[str]) -> Iterator[list[str]]:
    """Return the rows of a file with this `content`, and add what was assumed to `notices`."""
    import clevercsv  # Slow to import.

    text, encoding = decode(content, "this")
    accent = None if encoding.startswith("utf") else _FIRST_ACCENT.search(text)
    if accent:
        notices.append(f"the file is not UTF-8; read it as {encoding}, which gives {accent[0]!r}")
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS programs end a file with Ctrl-Z.
    hint = _EXCEL_HINT.match(text)
    if hint:
        return _split(text[hint.end() :], separator=hint[1])
    dialect = clevercsv.Detector().detect(_TEXT.sub("a", text[:_SAMPLE_LENGTH]), "\t;|,")
    return _split(text, separator=(dialect and dialect.delimiter) or ",")


def _split(text: str, separator: str) -> Iterator[list[str]]:
    rows_read = 0
    try:
        for row in csv.reader(_lines(text), delimiter=separator, skipinitialspace=True):
            rows_read += 1
            may_be_escaped = "'" in "".join(row)  # Much quicker than looking at each cell.
            yield list(map(unescape_formula, row)) if may_be_escaped else row
    except csv.Error as error:
        raise LogikatoError(
            f"row {rows_read + 1}: {error}; is a quotation mark left open?"
        ) from None


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), start=1):
        if line.end() - line.start() > _MAX_LINE_LENGTH:
            raise LogikatoError(f"line {number} is over {_MAX_LINE_LENGTH:,} characters long")
        # A table copied from a chat comes in a Markdown fence.
        yield "" if line[0].startswith("```") else line[0]
