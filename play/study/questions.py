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


def localized(text: Text, language: Language | None = None) -> str:
    """Return `text` as the page shows it in `language`: in that one, or else in its first."""
    return text[language] if language in text else next(iter(text.values()))


class Wording(NamedTuple):
    """The words of a question in one language: its `text`, and a label for each number."""

    text: str
    labels: tuple[str, ...]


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

    def wording(self, language: Language | None = None) -> Wording:
        """Return the words that are shown in `language`; by default, in the question's first."""
        labels = [localized(option, language) for option in self.options]
        if self.type == "scale":
            labels = [str(number) for number in range(1, self.points + 1)]
        if self.low:
            labels[0] += f" ({localized(self.low, language)})"
        if self.high:
            labels[-1] += f" ({localized(self.high, language)})"
        return Wording(localized(self.text, language), tuple(labels))

    def accepts(self, answer: object) -> bool:
        """Return whether `answer` is a possible answer."""
        if self.type == "text":
            return isinstance(answer, str) and 0 < len(answer) <= MAX_ANSWER_LENGTH
        return isinstance(answer, int) and 1 <= answer <= len(self.wording().labels)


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
        language: The language in which they saw the question.
        wording: The words that they saw.
        number: The point of the scale, or the option's place from 1. None for typed text.
        text: What they typed, the label that they chose, or the agent behind a chosen letter.
        agent: That agent, if they chose one.
    """

    language: Language
    wording: Wording
    number: int | None
    text: str
    agent: str | None = None


def read_answer(
    question: ShownQuestion, language: Language, value: int | str, opponents: list[str]
) -> Answer:
    """Return what a stored `value` means. `opponents` are the agents, in their letters' order."""
    if not question.accepts(value):
        raise ValueError(f"an answer does not fit the question {question.id}")
    wording = question.wording(language)
    if isinstance(value, str):
        return Answer(language, wording, None, value)
    if question.type == "agent" and value <= len(opponents):
        agent = opponents[value - 1]
        return Answer(language, wording, value, agent, agent)
    return Answer(language, wording, value, wording.labels[value - 1])
