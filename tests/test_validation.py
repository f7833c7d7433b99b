"""What `validate`, `checked` and `read_json_as` accept, and how they word a refusal."""

from typing import Annotated, Literal

import numpy as np
import pytest
from logikato import LogikatoError
from logikato.validation import Options, Real, Whole, checked, read_json_as, validate
from pydantic import Field


class Question(Options):
    text: str
    points: Whole = Field(5, ge=2, le=11)


class Survey(Options):
    questions: list[Question] = []  # noqa: RUF012
    first: Whole | Literal["random"] = 0
    rate: Real = Field(0.5, gt=0, le=1)


@checked
def play(
    agents: list[str],
    deals: Annotated[Whole, Field(ge=1, le=1000)] = 10,
    *,
    seconds: Annotated[Real, Field(ge=0)] | None = None,
    mode: Literal["quick", "full"] = "full",
):
    return agents, deals, seconds, mode


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"questions": [{"txt": ""}]}, "unknown key 'questions[0].txt'; the nearest is 'text'"),
        ({"questions": [{}]}, "the key 'questions[0].text' is missing"),
        ({"questions": [3]}, "questions[0]=3 is not valid: expected keys with values"),
        (
            {"questions": [{"text": "", "points": 12}]},
            "questions[0].points=12 is out of range (2 to 11); the nearest valid value is 11",
        ),
        ({"first": "randon"}, "unknown value for first: 'randon'; the nearest is 'random'"),
        ({"rate": 0}, "rate=0 is out of range (above 0, at most 1)"),
        ({"rate": True}, "rate=True is not valid: expected a number (above 0, at most 1)"),
    ],
)
def test_a_refusal_names_the_key_the_value_and_what_is_valid(data, message):
    with pytest.raises(LogikatoError) as refusal:
        validate(Survey, data, "survey a.yaml")
    assert str(refusal.value) == f"survey a.yaml: {message}"


def test_constrained_arguments_are_converted_and_the_others_arrive_as_they_are():
    agents = ["greedy"]
    received, deals, seconds, mode = play(agents, np.int64(3), seconds=np.float32(0.5))
    assert received is agents
    assert (type(deals), deals, seconds, mode) == (int, 3, 0.5, "full")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"deals": 0}, r"deals=0 is out of range \(1 to 1,000\); the nearest valid value is 1$"),
        ({"deals": 1.5}, r"deals=1.5 is not valid: .*integer.* \(1 to 1,000\)"),
        ({"deals": np.True_}, "expected a number"),
        ({"seconds": -1}, r"seconds=-1 is out of range \(at least 0\)"),
        ({"seconds": float("inf")}, "seconds=inf is not valid"),
        ({"mode": "quik"}, "the nearest is 'quick'"),
    ],
)
def test_a_wrong_argument_is_refused_by_name(arguments, message):
    with pytest.raises(LogikatoError, match=message):
        play([], **arguments)


def test_a_function_with_nothing_to_check_cannot_pass_for_checked():
    with pytest.raises(TypeError, match="has no `Annotated`"):
        checked(lambda deals: deals)


def test_a_json_file_becomes_a_model_or_is_called_damaged(tmp_path):
    path = tmp_path / "survey.json"
    path.write_text('{"rate": 1}')
    assert read_json_as(Survey, path, "survey", 100) == Survey(rate=1)
    for content in ('{"rate": 2}', '{"rate"', "[]"):
        path.write_text(content)
        with pytest.raises(LogikatoError, match=r"survey\.json is damaged"):
            read_json_as(Survey, path, "survey", 100)
