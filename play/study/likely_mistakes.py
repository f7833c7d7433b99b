"""What is allowed in a study's file, but is probably a mistake."""

import re
from collections.abc import Iterator

from .file import Study

_LINK_KEYS = ("completion_url", "declined_url", "full_url")
_KEYS_WITH_PLACEHOLDERS = ("consent", "contact", "debriefing", "completion_code", *_LINK_KEYS)
_UNKNOWN_FIELD = re.compile(r"\{(?!id\})[^{}]*\}", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\[[^\[\]\n]{8,}\]")  # As the examples write them.
_LETTERED_AGENT = re.compile(r"\b(Opponent|Gegner|Partner) [A-Z]\b")


def warnings_about(study: Study) -> Iterator[str]:
    """Yield a sentence for each probable mistake in `study`."""
    options = study.options
    for key in _KEYS_WITH_PLACEHOLDERS:
        placeholder = _PLACEHOLDER.search(str(getattr(options, key)))
        if placeholder:
            yield (
                f"`{key}` still holds the placeholder {placeholder[0]}; "
                "replace it before people come"
            )
    for key in _LINK_KEYS:
        unknown = _UNKNOWN_FIELD.search(getattr(options, key) or "")
        if unknown:
            yield f"`{key}` holds {unknown[0]}, which stays as it is; only {{id}} is filled in"
    for question in options.questionnaire:
        if len(options.agents) > 1 and _LETTERED_AGENT.search(f"{question.text}{question.options}"):
            yield (
                f"the question {question.id} names a letter, which is another agent to each "
                "participant; `type: agent` lets them choose one, and reports who it was"
            )
