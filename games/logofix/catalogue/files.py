"""Loading and saving a catalogue, in the format that a file's name or content calls for."""

from itertools import chain, islice
from pathlib import Path

from ....errors import LogikatoError, naming
from ....files import read_bytes, read_text, write_outputs
from ....spreadsheets import csv_bytes
from .built_in import BUILT_IN_FILE, built_in_catalogue
from .model import MAX_STONES, Catalogue
from .screening import screened
from .tables import csv_format
from .tables.cells import Scale
from .tables.layout import SAMPLED_ROWS, find_layout
from .tables.long_form import candidate_columns, long_columns, read_long_form
from .tables.wide_form import read_wide_form, wide_rows
from .yaml_format import catalogue_from_yaml, yaml_text

MAX_TABLE_BYTES = 256 * 2**20
MAX_YAML_BYTES = 32 * 2**20

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_ZIP_START = b"PK\x03\x04"
_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"


def load_catalogue(path: str | Path | None = None, scale: str | None = None) -> Catalogue:
    """Load LogoFix's stones and questions.

    Questions that the rules forbid are left out, each with an entry in the result's `notices`.

    Args:
        path: A CSV, TSV or xlsx file of up to 256 MiB, or a YAML file of up to 32 MiB, with at
            most 10,000 stones and 2,000 questions. By default, the built-in catalogue.
        scale: For a table of ratings, those that mean a unanimous no and a unanimous yes, such
            as "1-5". By default, numbers are shares from 0 to 1.

    Returns:
        The catalogue.

    Raises:
        LogikatoError: If the file cannot be read. The message names the cell or key at fault.
    """
    if scale is not None and (path is None or is_yaml(path)):
        raise LogikatoError("a scale applies only to a table (CSV, TSV or xlsx)")
    if path is None:
        return built_in_catalogue()
    if is_yaml(path):
        text = read_text(path, "catalogue", MAX_YAML_BYTES)
        with naming(f"catalogue {path}"):
            return screened(catalogue_from_yaml(text))
    content = read_bytes(path, "catalogue", MAX_TABLE_BYTES)
    declared = None if scale is None else Scale.parse(scale)
    with naming(f"catalogue {path}"):
        return _catalogue_from_table(content, declared)


def save_catalogue(
    catalogue: Catalogue, path: str | Path, language: str | None = "en", overwrite: bool = False
) -> None:
    """Write a file that `load_catalogue` reads back, in the format of the path's suffix.

    YAML keeps everything. A table holds the texts in `language`, or the ids if that is None.
    An existing file is replaced only with `overwrite`.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if is_yaml(path) and catalogue is built_in_catalogue():
        content = BUILT_IN_FILE.read_bytes()  # With the comments on how to edit it.
    elif is_yaml(path):
        content = yaml_text(catalogue).encode()
    elif suffix in _SEPARATORS:
        content = csv_bytes(wide_rows(catalogue, language), _SEPARATORS[suffix])
    elif suffix == ".xlsx":
        from .tables import xlsx_format  # openpyxl is slow to import.

        content = xlsx_format.xlsx_bytes(wide_rows(catalogue, language))
    else:
        raise LogikatoError(f"cannot write {path}: its name must end in .csv, .tsv, .xlsx or .yaml")
    limit = MAX_YAML_BYTES if is_yaml(path) else MAX_TABLE_BYTES
    if len(content) > limit:
        raise LogikatoError(
            f"cannot write {path}: it would exceed this format's limit of {limit:,} bytes"
        )
    write_outputs({path: content}, overwrite)


def is_yaml(path: str | Path) -> bool:
    """Whether the file's name calls for YAML, and not for a table."""
    return Path(path).suffix.lower() in (".yaml", ".yml")


def _catalogue_from_table(content: bytes, scale: Scale | None) -> Catalogue:
    notices: list[str] = []
    if content.startswith(_OLD_EXCEL_START):
        raise LogikatoError("an old (.xls) or password-protected workbook; save it as xlsx or CSV")
    if content.startswith(_ZIP_START):
        from .tables import xlsx_format  # openpyxl is slow to import.

        table = xlsx_format.read_rows(content, notices)
    else:
        table = csv_format.read_rows(content, notices)

    layout, rows = find_layout(table, notices)
    candidates = candidate_columns(layout)
    # In long form, a stone must come up again before there are too many.
    top = list(islice(rows, MAX_STONES + 1 if candidates else SAMPLED_ROWS))
    if not top:
        raise LogikatoError(f"found no stones below the header in row {layout.header.number}")
    columns = long_columns(layout.header, candidates, top) if candidates else None
    if columns:
        answers = read_long_form(columns, chain(top, rows), scale, notices)
    else:
        answers = read_wide_form(layout, top, rows, scale, notices)
    return answers.to_catalogue(scale, notices)
