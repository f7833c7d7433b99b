"""Loading and saving a catalogue, in the format that a file's name or content calls for."""

from pathlib import Path

from ....errors import LogikatoError
from ....files import read_bytes, read_text, require_free, write_atomically
from ....spreadsheets import csv_bytes
from . import csv_format
from .cells import Scale
from .model import Catalogue
from .screening import screened
from .table import parse_table, table_rows
from .yaml_format import built_in_catalogue, catalogue_from_yaml, yaml_text

MAX_TABLE_BYTES = 256 * 2**20
MAX_YAML_BYTES = 32 * 2**20

_YAML_SUFFIXES = (".yaml", ".yml")
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_ZIP_START = b"PK\x03\x04"
_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"


def load_catalogue(path: str | Path | None = None, scale: str | None = None) -> Catalogue:
    """The built-in catalogue, or the one in a CSV, TSV, xlsx or YAML file.

    `scale`, such as "1-5", gives a table's ratings for a unanimous no and a unanimous yes.
    Forbidden questions are left out, each with an entry in the catalogue's `notices`.
    """
    if scale is not None and (path is None or is_yaml(path)):
        raise LogikatoError("a scale applies only to a table (CSV, TSV or xlsx)")
    if path is None:
        return built_in_catalogue()
    declared = None if scale is None else Scale.parse(scale)
    content = (
        read_text(path, "catalogue", MAX_YAML_BYTES)
        if is_yaml(path)
        else read_bytes(path, "catalogue", MAX_TABLE_BYTES)
    )
    try:
        if isinstance(content, str):
            return screened(catalogue_from_yaml(content))
        return _parse_table_file(content, declared)
    except LogikatoError as error:
        raise LogikatoError(f"catalogue {path}: {error}") from None


def save_catalogue(
    catalogue: Catalogue, path: str | Path, language: str | None = "en", overwrite: bool = False
) -> None:
    """Write a file that `load_catalogue` reads back, in the format of the path's suffix.

    YAML keeps everything. A table holds the texts in `language`, or the ids if that is None.
    """
    suffix = Path(path).suffix.lower()
    require_free(path, overwrite)
    if suffix in _YAML_SUFFIXES:
        content = yaml_text(catalogue).encode()
    elif suffix in _SEPARATORS:
        content = csv_bytes(table_rows(catalogue, language), _SEPARATORS[suffix])
    elif suffix == ".xlsx":
        from .xlsx_format import xlsx_bytes  # openpyxl is slow to import.

        content = xlsx_bytes(table_rows(catalogue, language))
    else:
        raise LogikatoError(f"cannot write {path}: its name must end in .csv, .tsv, .xlsx or .yaml")
    limit = MAX_YAML_BYTES if is_yaml(path) else MAX_TABLE_BYTES
    if len(content) > limit:
        raise LogikatoError(
            f"cannot write {path}: it would exceed this format's limit of {limit:,} bytes"
        )
    write_atomically(path, content)


def is_yaml(path: str | Path) -> bool:
    return Path(path).suffix.lower() in _YAML_SUFFIXES


def _parse_table_file(content: bytes, scale: Scale | None) -> Catalogue:
    notices: list[str] = []
    if content.startswith(_OLD_EXCEL_START):
        raise LogikatoError("an old (.xls) or password-protected workbook; save it as xlsx or CSV")
    if content.startswith(_ZIP_START):
        from . import xlsx_format  # openpyxl is slow to import.

        return parse_table(xlsx_format.read_rows(content, notices), scale, notices)
    return parse_table(csv_format.read_rows(content, notices), scale, notices)
