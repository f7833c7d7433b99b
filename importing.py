"""Users' own code, named as `module:attribute`."""

import functools
import importlib
import re
import sys
from pathlib import Path
from typing import Any

from .errors import LogikatoError

CODE_NAME = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_][\w.]*")
# Classes that were given as such. One from a script or a notebook cannot be imported by its name.
NAMED_CLASSES: dict[str, type] = {}


def name_of_class(kind: type) -> str:
    """The name under which `imported` finds it, in this process at least."""
    NAMED_CLASSES[name := f"{kind.__module__}:{kind.__qualname__}"] = kind
    return name


def search_working_folder() -> None:
    """A command does not have the working folder on its path, as `python` does."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))


def imported(name: str) -> Any:
    """Importing runs code, so `name` must come from the user, never from a record or request."""
    if name in NAMED_CLASSES:
        return NAMED_CLASSES[name]
    module, _, attribute = name.partition(":")
    if module.partition(".")[0] != __package__:
        search_working_folder()
    try:
        return functools.reduce(getattr, attribute.split("."), importlib.import_module(module))
    except Exception as error:
        raise LogikatoError(f"cannot load {name}: {type(error).__name__}: {error}") from error
