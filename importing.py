"""Users' own code, named as `module:attribute`."""

import functools
import importlib
import re
import sys
from pathlib import Path
from typing import Any

from .errors import LogikatoError

CODE_NAME = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_][\w.]*")


def search_working_folder() -> None:
    """A command does not have the working folder on its path, as `python` does."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))


def imported(name: str) -> Any:
    """Importing runs code, so `name` must come from the user, never from a record or request."""
    module, _, attribute = name.partition(":")
    if module.partition(".")[0] != __package__:
        search_working_folder()
    try:
        return functools.reduce(getattr, attribute.split("."), importlib.import_module(module))
    except Exception as error:
        raise LogikatoError(f"cannot load {name}: {type(error).__name__}: {error}") from error
