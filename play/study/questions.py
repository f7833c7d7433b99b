"""A questionnaire's questions, and what an answer to one means."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from ...languages import LANGUAGES, Language
from ...validation import Options, Whole
from ..limits import MAX_ANSWER_LENGTH


def _in_all_languages(value: object) -> object:
    return value if isinstance(value, dict) else dict.fromkeys(LANGUAGES, value)


Line = Annotated[str, Field(min_length=1)]
Text = Annotated[dict[Language, Line], BeforeValidator(_in_all_languages), Field(min_length=1)]
"""A text by language. In a study's file, one string stands for all languages."""


def first_text(text: Text) -> str:
    """Return `text` in the first language that it has."""
    return next(iter(text.values()))


class ShownQuestion(Options):
    """A question as a participant is shown it, and as the data file keeps it.

    The answer to a `text` question is a string. Any other is a number from 1: a point of the
    scale, or the place of an option.
    """

    id: str = Field(pattern=r"^[A-Za-z][\w-]{0,39}$")
    text: Text
    type: Literal["scale", "choice", "agent", "text"] = "text"
    required: bool = False
    options: list[Text] = Field([])
    points: Whole = Field(5, ge=2, le=11)
    low: Text | None = None
    high: Text | None = None

    def labels(self) -> list[str]:
        """Return what each number stands for."""
        if self.type != "scale":
            return [first_text(option) for option in self.options]
        labels = [str(number) for number in range(1, self.points + 1)]
        if self.low:
            labels[0] += f" ({first_text(self.low)})"
        if self.high:
            labels[-1] += f" ({first_text(self.high)})"
        return labels

    def accepts(self, answer: object) -> bool:
        """Return whether `answer` is a possible answer."""
        if self.type == "text":
            return isinstance(answer, str) and 0 < len(answer) <= MAX_ANSWER_LENGTH
        return isinstance(answer, int) and 1 <= answer <= len(self.labels())


class Question(ShownQuestion):
    """A question in a study's file. One of `type: agent` does not list the opponents yet."""

    options: list[Text] = Field([], max_length=30)

    @model_validator(mode="after")
    def _suits_its_type(self) -> Self:
        if self.type == "choice" and len(self.options) < 2:
            raise ValueError("two or more `options` and `type: choice` go together")
        if self.options and self.type not in ("choice", "agent"):
            raise ValueError("`options` needs `type: choice` or `type: agent`")
        if self.type != "scale" and self.model_fields_set & {"points", "low", "high"}:
            raise ValueError("`points`, `low` and `high` need `type: scale`")
        return self


class Answer(NamedTuple):
    """A participant's answer.

    Attributes:
        question: The question as they were shown it.
        number: The point of the scale, or the option's place from 1. None for typed text.
        text: What they typed, the label that they chose, or the agent behind a chosen letter.
        agent: That agent, if they chose one.
    """

    question: ShownQuestion
    number: int | None
    text: str
    agent: str | None = None


def read_answer(question: ShownQuestion, value: int | str, opponents: list[str]) -> Answer:
    """Return what a stored `value` means. `opponents` are the agents, in their letters' order."""
    if not question.accepts(value):
        raise ValueError(f"an answer does not fit the question {question.id}")
    if isinstance(value, str):
        return Answer(question, None, value)
    if question.type == "agent" and value <= len(opponents):
        agent = opponents[value - 1]
        return Answer(question, value, agent, agent)
    return Answer(question, value, question.labels()[value - 1])
