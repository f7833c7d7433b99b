"""Reading users' files within a size limit, and writing files so that a crash loses nothing."""

import codecs
import os
from pathlib import Path

from .errors import LogikatoError


def is_file(path: str | Path) -> bool:
    """Unlike `Path.is_file`, False also for a name that is too long or a folder that is closed."""
    return os.path.isfile(path)  # noqa: PTH113


def read_bytes(path: str | Path, kind: str, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes. `kind` names the file in errors."""
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            content = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise LogikatoError(f"cannot read {kind} {path}: {error.strerror}") from None
    if too_large or len(content) > limit:
        raise LogikatoError(f"{kind} {path} is too large: the limit is {limit:,} bytes")
    return content


def read_text(path: str | Path, kind: str, limit: int) -> str:
    """Like `read_bytes`, for text as editors save it: UTF-8, UTF-16 or Windows-1252."""
    content = read_bytes(path, kind, limit)
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise LogikatoError(f"{kind} {path} is not a text file; save it as UTF-8")


def write_atomically(path: str | Path, content: bytes | str) -> None:
    """After a crash, `path` holds either its old content or all of the new."""
    target = Path(path)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise LogikatoError(f"cannot write {target}: {error.strerror}") from None
    finally:
        if partial.exists():
            partial.unlink()
