"""The registered games, by name."""

import re

from ..errors import LogikatoError, unknown
from .spec import GameSpec

_SPECS: dict[str, GameSpec] = {}


def check_spec(spec: GameSpec) -> None:
    """Raise unless `spec` is well-formed, and no other game has its name."""
    if not isinstance(spec, GameSpec):
        raise LogikatoError(f"a game is registered as an instance of GameSpec, not {spec!r:.80}")
    for attribute, pattern in (("name", "[a-z][a-z0-9_]*"), ("title", r"\w[\w ]*")):
        value = str(getattr(spec, attribute, ""))
        if not re.fullmatch(pattern, value):
            raise LogikatoError(
                f"a GameSpec needs a {attribute} of the form {pattern}, not {value!r}"
            )
    registered = _SPECS.get(spec.name)
    if registered is not None and type(registered) is not type(spec):
        module = type(registered).__module__
        raise LogikatoError(f"there is a game {spec.name!r} already, in {module}")


def add_spec(spec: GameSpec) -> None:
    """Keep a checked `spec` under its name."""
    _SPECS[spec.name] = spec


def game_specs() -> list[GameSpec]:
    """Return all registered games, the shipped ones first."""
    return list(_SPECS.values())


def game_spec(name: object) -> GameSpec:
    """Return the registered game called `name`."""
    if not isinstance(name, str) or name not in _SPECS:
        raise unknown("game", name, _SPECS)
    return _SPECS[name]
