"""What an OpenAI-compatible server's responses mean. Servers differ much in the details."""

import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

from pydantic import BaseModel

from ..errors import LogikatoError
from .errors import ModelError, UnusableReplyError

# A server that asks for a longer wait than this many seconds counts as down.
LONGEST_WAIT = 120
# Too slow, busy, or over a rate limit. With 200, the error has come in place of a completion.
_PASSING_STATUSES = (200, 408, 409, 429)

# The keys of these three tables are patterns, and the first that fits counts.
# By a choice's `finish_reason`: why its text is not the model's answer.
_UNFINISHED = {
    "length|max_tokens": "It was cut off at the limit of tokens.",
    "filter|safety|refusal": "A content filter withheld it.",
    "tool|function": "It calls a tool.",
}
# By an error's status and body: why the prompt alone is to blame.
_REFUSED_PROMPTS = {
    "content.(filter|policy)|invalid_prompt|inappropriate": "A content filter refused the prompt.",
    "moderation|flagged|guardrail": "Moderation refused the prompt.",
    "^413|(prompt|input|message|string).{0,20}too long": "The prompt is too long.",
    "context.(length|size|window)|max_new_tokens": "The prompt exceeds the model's context.",
}
# By an error's status and body: what the user should check.
_HINTS = {
    "^402|insufficient_quota|^400.*credit": "the quota or credit is spent",
    "^429": "a rate limit; try a lower value of the option parallel",
    "^40[13]": "is the key right? A url gets one only if key_variable names it",
    "^(3..|404)": "are the name and the url right? Most urls end in /v1; no redirect is followed",
    "^5": "it is down or busy",
    "temperature": "it refuses the option temperature; temperature=null sends none",
    "max_.*tokens": "it refuses the option tokens",
}


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    """Reasoning comes in fields and parts of its own. They hold drafts, so they are not read."""

    content: str | list[_Part] | None = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None
    error: object = None


class Completion(BaseModel):
    """The body of a response to which the server has given the status 200."""

    model: str | None = None
    choices: list[_Choice] = []
    error: object = None

    def text(self) -> str:
        """Return the model's finished answer.

        Raises:
            UnusableReplyError: If there is none for this prompt.
            ModelError: If the server has failed.
        """
        if self.error or not self.choices:
            # A gateway that has sent the status 200 too early gives the true one as the code.
            code = self.error.get("code") if isinstance(self.error, dict) else None
            status = code if isinstance(code, int) and 400 <= code < 600 else 200
            raise error_for(status, str(self.error), {})
        choice = self.choices[0]
        ending = str(choice.finish_reason).lower()
        if choice.error or re.search("error|abort|insufficient", ending):
            raise ModelError("its server broke off the reply", retry_after=0)
        content = choice.message.content if choice.message else None
        if isinstance(content, list):
            content = "".join(part.text for part in content if part.type == "text")
        problem = _look_up(_UNFINISHED, ending)
        if problem or not content:
            raise UnusableReplyError(problem or "It is empty, or a refusal.")
        return content


def error_for(status: int, body: str, headers: Mapping[str, str]) -> LogikatoError:
    """Return the error for a response with this `status`, `body` and `headers`.

    It is an `UnusableReplyError` if the prompt alone is to blame, and otherwise a `ModelError`.
    """
    response = f"{status} {body}"
    refusal = _look_up(_REFUSED_PROMPTS, response)
    if refusal and status in (200, 400, 403, 413, 422):
        return UnusableReplyError(refusal)
    hint = _look_up(_HINTS, response) or "it sent no chat completion"
    wait = max(_asked_wait(headers), 0)
    may_pass = (status in _PASSING_STATUSES or status >= 500) and "insufficient_quota" not in body
    retry_after = wait if may_pass and wait <= LONGEST_WAIT else None
    return ModelError(f"its server answered HTTP {status} ({hint})", retry_after)


def _asked_wait(headers: Mapping[str, str]) -> float:
    """The seconds that the server wants a retry to wait. They may be given as a date."""
    try:
        if "retry-after-ms" in headers:
            return float(headers["retry-after-ms"]) / 1000
        date = parsedate_tz(headers["retry-after"])
        return mktime_tz(date) - time.time() if date else float(headers["retry-after"])
    except (KeyError, ValueError):
        return 0


def _look_up(table: Mapping[str, str], text: str) -> str:
    """The entry of the first pattern that `text` has, or else an empty text."""
    for pattern, entry in table.items():
        if re.search(pattern, text, re.IGNORECASE | re.DOTALL):
            return entry
    return ""
