"""Users' own code, named as `module:attribute`."""

import functools
import importlib
import re
import sys
from collections.abc import Container
from pathlib import Path
from typing import Any

from .errors import LogikatoError

CODE_NAME = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_][\w.]*")
# Classes that were given as objects. One from a script or a notebook cannot be imported by name.
NAMED_CLASSES: dict[str, type] = {}


def name_of_class(user_class: type) -> str:
    """Return the name under which `imported` finds `user_class`, in this process at least."""
    name = _name_of(user_class)
    NAMED_CLASSES[name] = user_class
    return name


def register_by_name(registry: dict[str, Any], code: object, name: str | None = None) -> str:
    """Put `code`, a user's function or object, into `registry`, and return its name there.

    That is `name` or its own, with a number if something else, such as another lambda, has it.
    """
    others = [taken for taken in registry if registry[taken] != code]
    name = unused_name(name or _name_of(code), others)
    registry[name] = code
    return name


def unused_name(name: str, taken: Container[str]) -> str:
    """Return `name`, or if that is `taken` the first free one of "name (2)", "name (3)", ..."""
    unused = name
    number = 1
    while unused in taken:
        number += 1
        unused = f"{name} ({number})"
    return unused


def search_working_folder() -> None:
    """Let imports find modules in the working folder, as `python` does and a command does not."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))


def imported(name: str) -> Any:
    """Return the object called `module:attribute`.

    Importing runs code, so `name` must come from the user, never from a record or a request.
    """
    if name in NAMED_CLASSES:
        return NAMED_CLASSES[name]
    module, _, attribute = name.partition(":")
    if module.partition(".")[0] != __package__:
        search_working_folder()
    try:
        return functools.reduce(getattr, attribute.split("."), importlib.import_module(module))
    except Exception as error:
        raise LogikatoError(f"cannot load {name}: {type(error).__name__}: {error}") from error


def _name_of(code: Any) -> str:
    if isinstance(code, functools.partial):
        code = code.func
    if not hasattr(code, "__qualname__"):
        code = type(code)
    return f"{code.__module__}:{code.__qualname__}"
