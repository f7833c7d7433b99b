"""Files of records: JSON Lines, with one game in each line."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ...errors import LogikatoError, check_version
from ...files import read_text, write_atomically
from ...validation import validate
from .record import FORMAT_VERSION, WORDS_VERSION, Record

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_GAMES = 100_000  # That one evaluation may record.
MAX_LINE_CHARACTERS = 1_000_000
_LINE = re.compile(r"\S.*")


def read_records(path: str | Path) -> list[Record]:
    """Read a file of game records. This loads no agent, and does not check the moves.

    Args:
        path: A JSON Lines file of at most 256 MiB, with lines of at most 1,000,000 characters.
            It may be UTF-8 or UTF-16, with any line ending.

    Returns:
        The games in the file's order. `replay` checks one against the rules.

    Raises:
        LogikatoError: If the file is too large or empty, or a line is no record.
    """
    text = read_text(path, "records", MAX_FILE_BYTES)
    records = []
    # Splitting all of the text first would take many times its size if the lines are short.
    for line in _LINE.finditer(text):
        try:
            records.append(_parse_line(line[0]))
        except LogikatoError as error:
            number = text.count("\n", 0, line.start()) + 1
            raise LogikatoError(f"records {path}, line {number}: {error}") from None
    if not records:
        raise LogikatoError(f"records {path} hold no game")
    return records


def _parse_line(line: str) -> Record:
    if len(line) > MAX_LINE_CHARACTERS:
        raise LogikatoError(f"too long: the limit is {MAX_LINE_CHARACTERS:,} characters")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise LogikatoError("cut off, or not one JSON object a line") from None
    if not isinstance(fields, dict) or "format_version" not in fields:
        raise LogikatoError("not a game record: it has no format_version")
    if fields["format_version"] != FORMAT_VERSION:
        check_version("the record", fields["format_version"], WORDS_VERSION)
    return validate(Record, fields)


def write_records(path: str | Path, records: Iterable[Record]) -> None:
    """Write a file of game records. It is replaced whole, or not at all.

    Args:
        path: The file, by custom with the suffix `.jsonl`.
        records: The games, which get a line each.

    Raises:
        LogikatoError: If the file cannot be written, or would be larger than 256 MiB.
    """
    write_atomically(path, records_bytes(records))


def records_bytes(records: Iterable[Record]) -> bytes:
    """Return the content of a file that holds `records`."""
    content = "".join(record.model_dump_json() + "\n" for record in records).encode()
    if len(content) > MAX_FILE_BYTES:
        raise LogikatoError(f"the records would exceed {MAX_FILE_BYTES:,} bytes; record fewer")
    return content


def require_room(path: str | Path, games: int) -> None:
    """Raise if that many `games` could not be recorded at `path`. Call it before playing them."""
    if games > MAX_GAMES:
        raise LogikatoError(f"{games:,} games are too many to record: the limit is {MAX_GAMES:,}")
    folder = next(parent for parent in Path(path).absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise LogikatoError(f"cannot write {path}: {folder} is not a folder that you may write to")
