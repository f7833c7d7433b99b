"""Reading users' files within a size limit, and writing files so that a crash loses nothing."""

import codecs
import contextlib
import hashlib
import itertools
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .errors import LogikatoError, check_version

# A hidden file beside a command's outputs, which says what the command wrote there.
RECEIPTS_FILE = ".logikato-outputs.json"
_MAX_RECEIPTS_BYTES = 16 * 1024 * 1024
_READ_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
)
# With few accented letters these are easily mistaken for Windows-1252, and it for them.
_REFUSED_ENCODINGS = ("mac-roman", "cp850")


def is_file(path: str | Path) -> bool:
    """Return whether `path` is a file. Unlike `Path.is_file`, no name or permission fails this."""
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: str | Path) -> bool:
    """Like `is_file`, for a folder."""
    return os.path.isdir(path)  # noqa: PTH112


def user_path(path: str | Path) -> Path:
    """Return `path` with `~` expanded. Unlike `Path.expanduser`, this cannot fail on `~nobody`."""
    with _explained(f"cannot find {path}"):
        return Path(os.path.expanduser(path))  # noqa: PTH111


def is_unused(folder: Path) -> bool:
    """Return whether `folder` does not exist, or holds only hidden files."""
    if is_folder(folder):
        return not any(folder.glob("[!.]*"))
    return not os.path.lexists(folder)


def require_free(path: str | Path, overwrite: bool, command: str | None = None) -> None:
    """Raise unless a file may be written at `path`. Call it before any slow work.

    An existing file is replaced only with `overwrite`, which is the user's `--force`. A `command`
    that is meant to be run again, such as "study report", gives its name. It may then also
    replace what it wrote itself with `write_outputs`, as long as nobody has changed that file.
    """
    path = Path(path)
    if is_folder(path):
        raise LogikatoError(f"{path} is a folder; name a file")
    if not overwrite and _is_anothers(path, command):
        raise LogikatoError(f"{path} exists; choose another name, or overwrite it with --force")


def _is_anothers(path: Path, command: str | None) -> bool:
    """Whether there is anything at `path` but what `command` wrote there."""
    receipt = _read_receipts(path.parent).get(path.name)
    is_ours = command and receipt and is_file(path) and receipt == _receipt(path, command)
    return os.path.lexists(path) and not is_ours


def read_bytes(path: str | Path, kind: str, limit: int) -> bytes:
    """Return the file `path`, which may have `limit` bytes. `kind` says in errors what it is."""
    with _explained(f"cannot read {kind} {path}"), Path(path).open("rb") as file:
        if os.fstat(file.fileno()).st_size <= limit:
            content = file.read(limit + 1)  # A pipe states no size.
            if len(content) <= limit:
                return content
    raise LogikatoError(f"{kind} {path} is too large: the limit is {limit:,} bytes")


def decode(content: bytes, source: str) -> tuple[str, str]:
    """Return the text of a user's file, and the name of its encoding. Errors name `source`."""
    import chardet  # Slow to import.

    detected = chardet.detect(
        content, include_encodings=_READ_ENCODINGS + _REFUSED_ENCODINGS, max_bytes=len(content) + 1
    )
    # chardet names no encoding for a text that begins like a picture, as one with "BMI" does.
    encoding = codecs.lookup(detected["encoding"] or "utf-8").name
    if encoding in _REFUSED_ENCODINGS:
        raise LogikatoError(
            f"{source} is not UTF-8, and its accented letters could be misread; save it as UTF-8 "
            '(in Excel: Save As, with the type "CSV UTF-8")'
        )
    with contextlib.suppress(UnicodeError):
        text = content.decode(encoding)
        if "\0" not in text:
            return text, encoding
    raise LogikatoError(f"{source} is not a text file that can be read; save it as UTF-8")


def read_text(path: str | Path, kind: str, limit: int) -> str:
    """Like `read_bytes`, for text as users' editors save it: Unicode or Windows-1252."""
    text, _ = decode(read_bytes(path, kind, limit), f"{kind} {path}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(
    path: str | Path, kind: str, limit: int, version: int | None = None
) -> dict[str, Any]:
    """Like `read_bytes`, for a JSON object of ours. `version` is its required `format_version`."""
    text = read_bytes(path, kind, limit)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or (version and "format_version" not in content):
        raise LogikatoError(f"{kind} {path} is damaged")
    if version:
        check_version(path, content["format_version"], version)
    return content


def write_outputs(
    contents: Mapping[Path, bytes | str], overwrite: bool, command: str | None = None
) -> None:
    """Write the files that a command makes, or none of them if one would replace another's file.

    `overwrite` and `command` are those of `require_free`.
    """
    for path in contents:
        require_free(path, overwrite, command)
    for path, content in contents.items():
        write_atomically(path, content)
        if command:
            receipts = _read_receipts(path.parent)
            receipts[path.name] = _receipt(path, command)
            write_atomically(path.parent / RECEIPTS_FILE, json.dumps(receipts, indent=2))


def renew_outputs(contents: Mapping[Path, bytes | str], command: str) -> None:
    """Like `write_outputs`, in the `command`'s own folder, where an edited file is set aside."""
    for path in contents:
        if _is_anothers(path, command):
            with _explained(f"cannot rename {path}"):
                set_aside(path, "earlier")
    write_outputs(contents, overwrite=True, command=command)


def set_aside(path: Path, label: str = "damaged") -> Path:
    """Rename `path` to `NAME.LABEL-n`, with the first n that is free, and return the new path."""
    candidates = (path.with_name(f"{path.name}.{label}-{number}") for number in itertools.count(1))
    return path.rename(next(candidate for candidate in candidates if not candidate.exists()))


def _receipt(path: Path, command: str) -> dict[str, str]:
    with _explained(f"cannot read {path}"), path.open("rb") as file:
        return {"command": command, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _read_receipts(folder: Path) -> dict[str, Any]:
    try:
        return read_json(folder / RECEIPTS_FILE, "receipts", _MAX_RECEIPTS_BYTES)
    except LogikatoError:  # Without receipts, no file counts as ours.
        return {}


def write_atomically(path: str | Path, content: bytes | str) -> None:
    """Write `content` so that, after a crash, `path` holds either the old or all of the new.

    Of several writers at once, one wins whole. A killed one may leave a hidden `.partial` file.
    """
    target = Path(path)
    # Random, because threads share a process id, and so do containers and machines.
    partial = target.parent / f".{target.name[:50]}.{os.urandom(8).hex()}.partial"
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    with _explained(f"cannot write {path}"):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            with contextlib.suppress(OSError):
                partial.unlink()
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """Make the folder's new names outlast a power cut. Windows and some file systems cannot."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextlib.contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LogikatoError(f"{failure}: {error.strerror}") from None
    except ValueError:  # A NUL, or half of a surrogate pair.
        raise LogikatoError(f"{failure}: no file can have this name") from None
