"""Rows of text from CSV and TSV, in the dialects that spreadsheets save."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ....errors import LogikatoError
from ....spreadsheets import unescape_formula
from .cells import looks_like_answer

# The comma comes last and so loses ties: in "cat;0,5" it is a decimal comma.
_SEPARATORS = "\t;|,"
_SAMPLED_ROWS = 60
_MAX_LINE_LENGTH = 2**21
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LEGACY_ENCODINGS = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS Latin-1"}
_LETTER_WITHIN_WORD = re.compile(r"(?<=[A-Za-z])[äöüßéèáíóúñç](?=[a-zß])")


def read_rows(content: bytes, notices: list[str]) -> Iterator[list[str]]:
    text = _decode(content, notices)
    if hint := _EXCEL_HINT.match(text):
        return _split(text[hint.end() :], hint[1])
    return _split(text, max(_SEPARATORS, key=lambda separator: _fit(text, separator)))


def _decode(content: bytes, notices: list[str]) -> str:
    try:
        text = content.decode(_unicode_encoding(content))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8" or content.startswith(codecs.BOM_UTF8):
            raise LogikatoError(f"not valid {error.encoding.upper()}; save it as UTF-8") from None
        encoding = max(_LEGACY_ENCODINGS, key=lambda each: _plausibility(content, each))
        notices.append(f"the file is not UTF-8; read it as {_LEGACY_ENCODINGS[encoding]}")
        text = content.decode(encoding)
    if "\0" in text:
        raise LogikatoError("not a text file; save it as CSV or xlsx")
    # DOS programs end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a")


def _unicode_encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = content[:400]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(start) / 4:
            return encoding
    return "utf-8"


def _plausibility(content: bytes, encoding: str) -> int:
    try:
        return len(_LETTER_WITHIN_WORD.findall(content.decode(encoding)))
    except UnicodeDecodeError:
        return -1


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many answers, then how many split rows, this separator finds at the top of the file."""
    answers = split_rows = 0
    with suppress(LogikatoError):
        for row in islice(filter(any, _split(text, separator)), _SAMPLED_ROWS):
            answers += sum(map(looks_like_answer, row[1:200]))
            split_rows += len(row) > 1
    return answers, split_rows


def _split(text: str, separator: str) -> Iterator[list[str]]:
    rows = 0
    try:
        for row in csv.reader(_lines(text), delimiter=separator, skipinitialspace=True):
            rows += 1
            yield list(map(unescape_formula, row)) if "'" in "".join(row) else row
    except csv.Error as error:
        raise LogikatoError(f"row {rows + 1}: {error}; is a quotation mark left open?") from None


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > _MAX_LINE_LENGTH:
            raise LogikatoError(f"line {number} is over {_MAX_LINE_LENGTH:,} characters long")
        # A table copied from a chat comes in a Markdown fence.
        yield "" if line[0].startswith("```") else line[0]
