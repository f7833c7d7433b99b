"""Checking input with pydantic, and saying in one sentence what is wrong with it.

`validate` checks a value, `read_json_as` a file, and `checked` the arguments of a function.
All of them raise a `LogikatoError` that names the key, the value, and what would be valid.
"""

import functools
import inspect
import types
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, ParamSpec, Self, TypeVar, Union, get_args, get_origin

import numpy as np
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic.fields import FieldInfo

from .errors import LogikatoError, UnknownKeyError, out_of_range, unknown
from .files import read_json

Model = TypeVar("Model", bound=BaseModel)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Problem = Mapping[str, Any]  # One entry of `ValidationError.errors()`.
_BOUND_WORDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}


def _refuse_bool(value: object) -> object:
    """pydantic would take True for 1."""
    if isinstance(value, bool | np.bool_):
        raise ValueError("expected a number")
    return value


Whole = Annotated[int, BeforeValidator(_refuse_bool)]
Real = Annotated[float, BeforeValidator(_refuse_bool)]


class Unquoted(str):
    """Text from YAML, such as `1.50` or `no`, that may also stand for a `value` of another type."""

    value: object

    def __new__(cls, text: str, value: object = None) -> Self:
        self = super().__new__(cls, text)
        self.value = value
        return self

    def __repr__(self) -> str:
        return str(self)  # Errors then show it as it was typed.


def interpreted(data: Any) -> Any:
    """Return `data` with each `Unquoted` in it replaced by its value."""
    if type(data) is dict:
        return {key: interpreted(item) for key, item in data.items()}
    if type(data) is list:
        return [interpreted(item) for item in data]
    return data.value if isinstance(data, Unquoted) else data


class Options(BaseModel):
    """A model for what users write. It is frozen, and refuses unknown keys, NaN and infinity."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="wrap")
    @classmethod
    def _keep_text_as_typed(cls, data: object, check: ValidatorFunctionWrapHandler) -> object:
        """A field that has no use for the number or truth value of an `Unquoted` gets its text."""
        try:
            return check(interpreted(data))
        except ValidationError:
            return check(data)


def validate(model: type[Model], data: object, source: str = "", context: object = None) -> Model:
    """Return `data` as an instance of `model`.

    An error begins with `source`, such as "study pilot.yaml". The model's validators get `context`.
    """
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        refusal = _refusal(error, model, data)
        raise (LogikatoError(f"{source}: {refusal}") if source else refusal) from None


def read_json_as(
    model: type[Model], path: str | Path, kind: str, limit: int, version: int | None = None
) -> Model:
    """Return a JSON file as an instance of `model`. The other arguments are `read_json`'s."""
    return validate(model, read_json(path, kind, limit, version), f"{kind} {path} is damaged")


def check_value(name: str, value: object, annotation: Any) -> Any:
    """Return `value` as the type that `annotation` describes. An error calls it `name`."""
    try:
        return _adapter(annotation).validate_python(value)
    except ValidationError as error:
        raise _refusal(error, annotation, value, name) from None


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a function so that its `Annotated` and `Literal` arguments are checked.

    Unlike pydantic's `validate_call`, this leaves all other arguments alone, so that agents, envs
    and arrays arrive as they are. It also adds nothing to the time that an import takes.
    """
    signature = inspect.signature(function)
    constraints = {
        name: parameter.annotation
        for name, parameter in signature.parameters.items()
        if _is_constraint(parameter.annotation)
    }
    if not constraints:
        raise TypeError(f"{function.__qualname__} has no `Annotated` or `Literal` argument")

    @functools.wraps(function)
    def check_and_call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        call = signature.bind(*args, **kwargs)
        for name, value in call.arguments.items():
            if name in constraints:
                call.arguments[name] = check_value(name, value, constraints[name])
        return function(*call.args, **call.kwargs)

    return check_and_call


def _is_constraint(annotation: object) -> bool:
    origin = get_origin(annotation)
    if origin is Union:
        members = [member for member in get_args(annotation) if member is not types.NoneType]
        return all(map(_is_constraint, members))
    return origin in (Annotated, Literal)


@functools.cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation, config=ConfigDict(allow_inf_nan=False))


def _refusal(
    error: ValidationError, annotation: object, data: object, name: str = ""
) -> LogikatoError:
    """The error for the most telling of the problems that pydantic found in `data`."""
    problems = error.errors()
    # A misspelt key is also reported as missing under its right name.
    problem = min(problems, key=lambda problem: problem["type"] != "extra_forbidden")
    key = _key_of(problem, data, name)
    value = problem["input"]
    parts = _parts_at(annotation, problem["loc"])
    bounds = _bounds(problem, parts)
    # A value that fits no member of a union has one problem for each member.
    kinds = {other["type"] for other in problems if _key_of(other, data, name) == key}

    if "extra_forbidden" in kinds:
        return UnknownKeyError(key, list(_fields_in(_parts_at(annotation, problem["loc"][:-1]))))
    if "missing" in kinds:
        return LogikatoError(f"the key {key!r} is missing")
    if problem["type"].startswith(("less_than", "greater_than")):
        closest = problem["ctx"].get("ge", problem["ctx"].get("le"))
        return out_of_range(key, value, _describe_range(bounds), closest)
    if "literal_error" in kinds:
        literals = [part for part in parts if get_origin(part) is Literal]
        choices = [str(choice) for literal in literals for choice in get_args(literal)]
        return unknown(f"value for {key}:", value, choices)

    reason = _reason(problem)
    if not key:
        return LogikatoError(reason)
    if isinstance(value, Mapping):
        return LogikatoError(f"{key}: {reason}")
    allowed = f" ({_describe_range(bounds)})" if bounds else ""
    return LogikatoError(f"{key}={value!r:.80} is not valid: {reason}{allowed}")


def _reason(problem: Problem) -> str:
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    if problem["type"] == "model_type":  # pydantic would name our class, which users never see.
        return "expected keys with values"
    return problem["msg"][0].lower() + problem["msg"][1:]


def _key_of(problem: Problem, data: Any, name: str) -> str:
    """Where the problem is in `data`, such as `questionnaire[0].text`.

    pydantic's location also has steps that are not in the data, such as the members of a union.
    """
    key = name
    for number, step in enumerate(problem["loc"], start=1):
        if isinstance(data, list | tuple) and step in range(len(data)):
            key += f"[{step}]"
            data = data[step]
        elif isinstance(data, Mapping) and step in data:
            key += f".{step}"
            data = data[step]
        elif problem["type"] == "missing" and number == len(problem["loc"]):
            key += f".{step}"
    return key.removeprefix(".")


def _parts_at(annotation: object, location: tuple[int | str, ...]) -> list[Any]:
    """The types and constraints of the field that `location` leads to from `annotation`."""
    parts = list(_parts_of(annotation))
    for step in location:
        fields = _fields_in(parts)
        if step in fields:
            parts = list(_parts_of(fields[step]))
    return parts


def _parts_of(annotation: object) -> Iterator[object]:
    """An annotation and everything within it, short of the fields of a model."""
    yield annotation
    inner = get_args(annotation)
    if isinstance(annotation, FieldInfo):
        inner = (annotation.annotation, *annotation.metadata)
    for part in inner:
        yield from _parts_of(part)


def _fields_in(parts: list[Any]) -> dict[Any, FieldInfo]:
    models = [part for part in parts if inspect.isclass(part) and issubclass(part, BaseModel)]
    return {name: field for model in models for name, field in model.model_fields.items()}


def _bounds(problem: Problem, parts: list[Any]) -> dict[str, float]:
    """A field's bounds by pydantic's names. The problem itself states only the broken one."""
    bounds = {}
    for name in _BOUND_WORDS:
        declared = {getattr(part, name) for part in parts if hasattr(part, name)}
        if len(declared) == 1:  # The items of a tuple may have different bounds.
            bounds[name] = declared.pop()
        elif name in problem.get("ctx", {}):
            bounds[name] = problem["ctx"][name]
    return bounds


def _describe_range(bounds: dict[str, float]) -> str:
    if bounds.keys() == {"ge", "le"}:
        return f"{bounds['ge']:,} to {bounds['le']:,}"
    return ", ".join(f"{_BOUND_WORDS[name]} {bound:,}" for name, bound in bounds.items())
