"""What is allowed in a study's file, but is probably a mistake."""

import re
from collections.abc import Iterator

from .file import Study

_PLACEHOLDER = re.compile(r"\[[^\[\]\n]{8,}\]")  # as the examples write them
_LETTERED = re.compile(r"\b(Opponent|Gegner|Partner) [A-Z]\b")


def warnings_about(study: Study) -> Iterator[str]:
    options = study.options
    for key in ("consent", "contact", "debriefing", "completion_code", *options.link_keys):
        value = getattr(options, key) or ""
        texts = "\n".join(value.values()) if isinstance(value, dict) else value
        if found := _PLACEHOLDER.search(texts):
            yield f"`{key}` still holds the placeholder {found[0]}; replace it before people come"
    for question in options.questionnaire:
        texts = [question.text, *question.options]
        names_one = any(_LETTERED.search(line) for text in texts for line in text.values())
        if names_one and len(options.agents) > 1:
            yield (
                f"the question {question.id} names a letter, which is another agent to each "
                "participant; `type: agent` lets them choose one, and reports who it was"
            )
