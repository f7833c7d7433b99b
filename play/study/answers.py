"""A participant's answers, in the words that they were shown."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .file import ShownQuestion, first_text


class Answer(NamedTuple):
    """`number` is a scale point, or an option's place from 1. `text` is what the answer means."""

    question: ShownQuestion
    number: int | None
    text: str
    agent: str | None = None  # the one that was chosen


def labels_of(question: ShownQuestion) -> list[str]:
    """What each number stands for."""
    if question.type != "scale":
        return list(map(first_text, question.options))
    labels = [str(number) for number in range(1, question.points + 1)]
    for end, anchor in ((0, question.low), (-1, question.high)):
        labels[end] += f" ({first_text(anchor)})" if anchor else ""
    return labels


def read_answers(
    given: Mapping[str, Any], questions: Mapping[str, ShownQuestion], met: list[str]
) -> dict[str, Answer]:
    """`met` has the agents in the order of their letters."""
    answers = {}
    for id, question in questions.items():
        if (value := given.get(id)) is None:
            continue
        if not question.takes(value):
            raise ValueError(f"an answer does not fit the question {id}")
        if question.type == "text":
            answers[id] = Answer(question, None, value)
        elif question.type == "agent" and value <= len(met):
            answers[id] = Answer(question, value, met[value - 1], met[value - 1])
        else:
            answers[id] = Answer(question, value, labels_of(question)[value - 1])
    return answers
