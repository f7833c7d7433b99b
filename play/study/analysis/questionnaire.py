"""A questionnaire's answers, kept apart by the wording that each participant saw.

A question may be edited while a study runs, and its translations may differ. So answers are
counted together only if they were given to the same words.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from ....evaluation.report import Heading, Part, Table
from ....languages import Language
from ... import JsonObject
from ..questions import Answer, ShownQuestion, Wording
from ..shown_pages import present_questions
from .results import Results


class AnswerGroup(NamedTuple):
    """The answers to one wording of a question.

    Attributes:
        number: Counts the question's wordings from 1, in the order of the participants.
        wording: The words that these participants saw.
        is_present: Whether the study's file still has these words.
        answers: By participant id.
    """

    number: int
    wording: Wording
    is_present: bool
    answers: dict[str, Answer]

    @property
    def languages(self) -> list[str]:
        """Those in which it was seen. There are several if a question is not translated."""
        return sorted({answer.language for answer in self.answers.values()})


def answer_groups(results: Results, question: ShownQuestion) -> list[AnswerGroup]:
    """Return the answers to one of the study's `present_questions`, grouped by their wording."""
    present_wordings = [question.wording(language) for language in get_args(Language)]
    groups: dict[Wording, AnswerGroup] = {}
    for participant in results.participants:
        answer = participant.answers.get(question.id)
        if answer:
            is_present = answer.wording in present_wordings
            new_group = AnswerGroup(len(groups) + 1, answer.wording, is_present, {})
            groups.setdefault(answer.wording, new_group).answers[participant.id] = answer
    return list(groups.values())


def questionnaire_figures(results: Results) -> JsonObject:
    """Return the counts of all questions that take no typed text, for `study report --json`.

    `answers` counts those who saw the present wording, in any language. `answers_by_wording` has
    every wording that someone saw, each on its own.
    """
    figures: JsonObject = {"answers": {}, "answers_by_wording": {}}
    for question in present_questions(results.study):
        if question.type == "text":
            continue
        groups = answer_groups(results, question)
        figures["answers"][question.id] = _present_counts(results, question, groups)
        figures["answers_by_wording"][question.id] = [
            {
                "wording": group.number,
                "text": group.wording.text,
                "languages": group.languages,
                "is_present": group.is_present,
                "counts": _counts(results, question, group.wording, group.answers.values()),
            }
            for group in groups
        ]
    return figures


def questionnaire_parts(results: Results) -> Iterator[Part]:
    """Yield the report's section on the questionnaire, with a table for each wording."""
    if results.study.options.questionnaire:
        yield Heading("Questionnaire")
    for question in present_questions(results.study):
        groups = answer_groups(results, question)
        yield Heading(question.id, 3)
        if not groups:
            yield "Nobody has answered yet."
        for group in groups:
            remarks = [f"wording {group.number}", *group.languages]
            if not group.is_present:
                remarks.append("edited since")
            title = f"{group.wording.text} ({', '.join(remarks)})"
            if question.type == "text":
                rows = [(person, answer.text) for person, answer in group.answers.items()]
                yield Table.plain(title, ("participant", "answer"), rows)
            else:
                counts = _counts(results, question, group.wording, group.answers.values())
                yield Table.plain(title, ("answer", "participants"), counts.items())
        if question.type != "text" and sum(group.is_present for group in groups) > 1:
            counts = _present_counts(results, question, groups)
            title = "The present wording, in all its languages"
            yield Table.plain(title, ("answer", "participants"), counts.items())


def _present_counts(
    results: Results, question: ShownQuestion, groups: list[AnswerGroup]
) -> dict[str, int]:
    answers = [answer for group in groups if group.is_present for answer in group.answers.values()]
    return _counts(results, question, question.wording(), answers)


def _counts(
    results: Results, question: ShownQuestion, wording: Wording, answers: Iterable[Answer]
) -> dict[str, int]:
    """Count `answers` under the labels of `wording`, with the agents in place of the letters."""
    agents = list(results.study.options.agents) if question.type == "agent" else []
    counts = Counter(dict.fromkeys([*agents, *wording.labels[len(agents) :]], 0))
    for answer in answers:
        if answer.number:
            counts[answer.agent or wording.labels[answer.number - 1]] += 1
    return dict(counts)
