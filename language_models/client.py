"""A model behind an OpenAI-compatible server as a function from prompt to reply, with retries."""

import time
from collections.abc import Callable
from typing import Annotated

from pydantic import Field, ValidationError

from ..errors import LogikatoError
from ..languages import printable
from ..threads import within
from ..validation import Real, Whole, checked
from .completions import Completion, error_for
from .endpoint import Endpoint
from .errors import ModelError, UnusableReplyError
from .tally import Tally

Model = Annotated[Callable[[str], str], "a function from prompt to reply"]
Seconds = Annotated[Real, Field(ge=0.001, le=3600)]
Parallel = Annotated[Whole, Field(ge=1, le=256)]

_FIRST_WAIT = 0.5  # The seconds before a retry double from this.
# A run stops once this many prompts, and at least half of all, have got no finished answer.
_MOST_UNANSWERED = 10
_LONGEST_SERVED_NAME = 200


class ChatModel:
    """Calls the model `name`. `wrappers.text_agent.model_agent` describes the options.

    Attributes:
        tally: It gets the failed requests and the served name. The caller counts the replies,
            because only the caller knows which are usable.
    """

    @checked
    def __init__(
        self,
        name: str = "",
        url: str | None = None,
        key_variable: str | None = None,
        timeout: Seconds = 60.0,
        retries: Annotated[Whole, Field(ge=0, le=10)] = 5,
        temperature: Annotated[Real, Field(ge=0, le=2)] | None = 0.0,
        tokens: Annotated[Whole, Field(ge=1, le=1_000_000)] | None = None,
    ) -> None:
        if not name:
            raise LogikatoError("say which model, as in: model,name=NAME,url=URL")
        self._endpoint = Endpoint(url, key_variable)
        options = {"model": name, "temperature": temperature, "max_tokens": tokens}
        self._options = {key: value for key, value in options.items() if value is not None}
        self._retries = retries
        self._unanswered = 0
        self.timeout = timeout
        self.tally = Tally()

    def __call__(self, prompt: str) -> str:
        """Return the model's finished answer to `prompt`. The timeout holds for all retries.

        Raises:
            UnusableReplyError: If the server has no finished answer for this very prompt.
            ModelError: After any other failure, or if most prompts have no finished answer.
        """
        deadline = time.monotonic() + self.timeout
        name = self._options["model"]
        retry = 0
        while True:
            try:
                return self._request(prompt, deadline)
            except UnusableReplyError as error:
                self._unanswered += 1
                if self._unanswered < max(_MOST_UNANSWERED, self.tally.replies / 2):
                    raise
                raise ModelError(f"the model {name} answers few prompts. {error}") from None
            except ModelError as error:
                self.tally.add(failed=1)
                wait = error.retry_after or _FIRST_WAIT * 2**retry
                may_retry = retry < self._retries and time.monotonic() + wait < deadline
                if error.retry_after is None or not may_retry:
                    raise ModelError(f"the model {name}: {error}", error.retry_after) from None
            time.sleep(wait)
            retry += 1

    def _request(self, prompt: str, deadline: float) -> str:
        """One try. Whatever goes wrong becomes an `UnusableReplyError` or a `ModelError`."""
        import openai

        options = dict(self._options)  # Another thread may replace them.
        seconds = max(deadline - time.monotonic(), 0.001)
        try:
            body = within(seconds, self._endpoint.post, prompt, options, seconds)
        except openai.APIStatusError as error:
            response = error.response
            # Reasoning models know the limit by a newer name, which many other servers ignore.
            if "max_tokens" in options and "max_completion_tokens" in response.text:
                options["max_completion_tokens"] = options.pop("max_tokens")
                self._options = options
                self.tally.add(failed=1)
                return self._request(prompt, deadline)
            raise error_for(response.status_code, response.text, response.headers) from None
        except (TimeoutError, openai.APITimeoutError):
            raise ModelError(f"no reply within timeout={self.timeout:g} s", retry_after=0) from None
        except Exception as error:  # The client passes on the errors of the libraries below it.
            kind = type(error.__cause__ or error).__name__
            # An address that has never been reached is most likely wrong, so no retry will help.
            is_wrong = kind == "ConnectError" and not self.tally.replies
            message = f"its server cannot be reached ({kind})"
            raise ModelError(message, retry_after=None if is_wrong else 0) from None
        try:
            completion = Completion.model_validate_json(body)
        except ValidationError:
            raise ModelError("its server sent no chat completion", retry_after=0) from None
        served = self._endpoint.without_key(completion.model or "")
        self.tally.add(served=printable(served[:_LONGEST_SERVED_NAME]))
        return self._endpoint.without_key(completion.text())


def tally_for(model: Model) -> Tally:
    """Return the tally in which to count the replies of `model`, which may be any function."""
    return model.tally if isinstance(model, ChatModel) else Tally()
