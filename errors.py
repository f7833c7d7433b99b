"""The errors that bad input raises. The command prints their message and no traceback."""

import contextlib
import importlib.util
import traceback
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from numbers import Integral, Real
from typing import Any


class LogikatoError(ValueError):
    """Input that logikato refuses. The message names the cause."""


class IllegalActionError(LogikatoError):
    """A move that breaks a rule.

    Attributes:
        rule: That rule's number in the manual, such as "U4".
        reason: What is wrong with the move.
    """

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def in_game(self, number: int) -> "IllegalActionError":
        """Return the same error, naming the game with this `number` within a batch."""
        return IllegalActionError(self.rule, f"in game {number}, {self.reason}")

    def __str__(self) -> str:
        return f"illegal action: {self.reason} (rule {self.rule})"


class IllegalPositionError(IllegalActionError):
    """A position that no game can reach."""

    def __str__(self) -> str:
        return f"impossible position: {self.reason} (rule {self.rule})"


class OutageError(LogikatoError):
    """An agent cannot play, through no fault of its own. That is never scored as a forfeit."""


class UnknownKeyError(LogikatoError):
    """A `key` that is not among the `valid` ones."""

    def __init__(self, key: str, valid: list[str]) -> None:
        super().__init__(key, valid)
        self.key = key
        self.valid = valid

    def __str__(self) -> str:
        # The way to a nested key, as in `training.entropy`, says nothing about its spelling.
        by_last_part = {key.rpartition(".")[2]: key for key in self.valid}
        closest = by_last_part[nearest(self.key.rpartition(".")[2], by_last_part)]
        return f"unknown key {self.key!r:.200}; the nearest is {closest!r}"


class MissingExtraError(LogikatoError, ImportError):
    """An optional dependency is not installed."""


@contextlib.contextmanager
def naming(source: str) -> Iterator[None]:
    """Put `source`, such as a file's name, before the message of a refusal in this block."""
    try:
        yield
    except LogikatoError as error:
        raise LogikatoError(f"{source}: {error}") from None


@contextlib.contextmanager
def blaming(culprit: str, error_class: type[LogikatoError] = LogikatoError) -> Iterator[None]:
    """Turn whatever users' code raises in this block into an `error_class` that names `culprit`."""
    try:
        yield
    except LogikatoError:
        raise
    except Exception as error:
        raise error_class(f"{culprit} raised {explain(error)}") from error


def nearest(name: object, choices: Iterable[str]) -> str:
    """Return the one of `choices` that is spelled most like `name`."""
    typed = str(name).lower()[:200]
    return max(choices, key=lambda choice: SequenceMatcher(None, typed, choice.lower()).ratio())


def unknown(kind: str, name: object, choices: Iterable[str]) -> LogikatoError:
    """Return the error for a `name` that is not among `choices`. `kind` says what it names."""
    valid = list(choices)
    message = f"unknown {kind} {name!r:.200}"
    if valid:
        message += f"; the nearest is {nearest(name, valid)!r}"
    if 1 < len(valid) <= 24:
        message += f" (choose from {', '.join(valid)})"
    return LogikatoError(message)


def out_of_range(key: str, value: object, allowed: str, closest: float | None) -> LogikatoError:
    """Return the error for the option `key`, whose `value` is not in the range `allowed`.

    `closest` is the nearest valid value, if there is one.
    """
    advice = "" if closest is None else f"; the nearest valid value is {closest}"
    return LogikatoError(f"{key}={value!s:.80} is out of range ({allowed}){advice}")


def check_range(key: str, value: Any, low: float, high: float) -> None:
    """Raise unless `value` is a number from `low` to `high`; a whole one, if `low` is an int.

    The error calls it `key`. This is for bounds that are known only at run time. For fixed ones,
    see `validation.checked`.
    """
    must_be_whole = isinstance(low, int)
    if type(value) is bool or not issubclass(type(value), Integral if must_be_whole else Real):
        wanted = "whole number" if must_be_whole else "number"
        raise LogikatoError(f"{key}={value!r:.40} is not a {wanted} from {low:,} to {high:,}")
    if not low <= value <= high:
        raise out_of_range(key, value, f"{low:,} to {high:,}", high if value > high else low)


def check_version(source: object, found: object, known: int) -> None:
    """Raise unless the format version `found` in `source` is the `known` one."""
    if found != known:
        raise LogikatoError(
            f"{source} has format version {found!r:.20}, and this logikato reads {known}; "
            "upgrade it"
        )


def require_extra(extra: str, *modules: str) -> None:
    """Raise with the command that installs `extra`, unless all `modules` can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtraError(
                f"this needs the extra '{extra}' ({module} is not installed); "
                f"in a clone of logikato, run: pip install '.[{extra}]'"
            )


def explain(error: BaseException) -> str:
    """Return the type and message of `error` in one line, with the place that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {one_line(error)}{place}"


def one_line(error: BaseException, limit: int = 300) -> str:
    """Return the message of `error` on one line of at most `limit` characters."""
    return " ".join(str(error).split())[:limit]
