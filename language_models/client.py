"""An OpenAI-compatible endpoint as a function from prompt to reply."""

import functools
import os
import re
import time
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, ValidationError

from ..errors import LogikatoError, require_extra
from ..languages import printable
from ..threads import within
from ..validation import Real, Whole, checked
from .completions import Completion, error_for
from .errors import ModelError, UnusableReplyError
from .tally import Tally

Model = Annotated[Callable[[str], str], "a function from prompt to reply"]
Seconds = Annotated[Real, Field(ge=0.001, le=3600)]
Parallel = Annotated[Whole, Field(ge=1, le=256)]

_MAX_RESPONSE_BYTES = 1 << 24
_FIRST_WAIT = 0.5  # The seconds before a retry double from this.
# A run stops once this many prompts, and most of all, have got no finished answer.
_MOST_UNANSWERED = 10
_NO_KEY = "no-key"  # Local servers need none, but the official client does.
# Results state an agent's options, so an address must have no room for a password or a query.
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[^\s?#]*)?", re.IGNORECASE)
# All that a `url` is sent. The client reads the last of these back from its own request.
_PLAIN_HEADER = re.compile("host|user-agent|accept|authorization|content-.*|x-stainless-raw-.*")


class ChatModel:
    """Calls the model `name`. `wrappers.text_agent.model_agent` describes the options.

    A call returns the model's finished answer. If the server has none for that prompt, it raises
    an `UnusableReplyError`, and after any other failure a `ModelError`.

    Attributes:
        tally: It has the failed requests and the served name. The caller adds the rest.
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
        require_extra("models", "openai")
        if not name:
            raise LogikatoError("say which model, as in: model,name=NAME,url=URL")
        if url is not None and not _ADDRESS.fullmatch(str(url)):
            raise LogikatoError(
                "a url is an address such as http://127.0.0.1:8080/v1, with no password or query; "
                "put the key in key_variable"
            )
        if key_variable and not os.environ.get(str(key_variable)):
            raise LogikatoError("key_variable must name an environment variable that holds the key")
        self._url = url
        self._key_variable = str(key_variable or ("" if url else "OPENAI_API_KEY"))
        if self._key == _NO_KEY and not (url or os.environ.get("OPENAI_BASE_URL")):
            raise LogikatoError("set OPENAI_API_KEY, or give the url of a server that needs none")
        options = {"model": name, "temperature": temperature, "max_tokens": tokens}
        self._options = {key: value for key, value in options.items() if value is not None}
        self._retries = retries
        self._unanswered = 0
        self.timeout = timeout
        self.tally = Tally()
        _endpoint(url, self._key)  # The first use takes seconds, which no call should lose.

    @property
    def _key(self) -> str:
        """It is read anew each time, so that no pickle holds it."""
        return os.environ.get(self._key_variable, "").strip() or _NO_KEY

    def __call__(self, prompt: str) -> str:
        deadline = time.monotonic() + self.timeout
        name = self._options["model"]
        retry = 0
        while True:
            try:
                return self._without_key(self._complete(prompt, deadline).text())
            except UnusableReplyError as error:
                self._unanswered += 1
                if self._unanswered < max(_MOST_UNANSWERED, self.tally.replies / 2):
                    raise
                raise ModelError(f"the model {name} answers few prompts. {error}") from None
            except ModelError as error:
                self.tally.add(failed=1)
                wait = error.retry_after or _FIRST_WAIT * 2**retry
                is_last = retry == self._retries or time.monotonic() + wait > deadline
                if is_last or error.retry_after is None:
                    raise ModelError(f"the model {name}: {error}", error.retry_after) from None
            time.sleep(wait)
            retry += 1

    def _complete(self, prompt: str, deadline: float) -> Completion:
        import openai

        options: dict[str, Any] = dict(self._options)  # Another thread may replace them.
        try:
            body = within(deadline - time.monotonic(), self._post, prompt, options, deadline)
            completion = Completion.model_validate_json(body)
        except openai.APIStatusError as error:
            response = error.response
            # Reasoning models know the limit by a newer name, which many other servers ignore.
            if "max_tokens" in options and "max_completion_tokens" in response.text:
                options["max_completion_tokens"] = options.pop("max_tokens")
                self._options = options
                self.tally.add(failed=1)
                return self._complete(prompt, deadline)
            raise error_for(response.status_code, response.text, response.headers) from None
        except ValidationError:
            completion = Completion()
        except (TimeoutError, openai.APITimeoutError):
            raise ModelError(f"no reply within timeout={self.timeout:g} s", retry_after=0) from None
        except Exception as error:  # The client passes on the errors of the libraries below it.
            # An address that has never been reached is most likely wrong.
            is_wrong = type(error.__cause__).__name__ == "ConnectError" and not self.tally.replies
            raise ModelError("its server cannot be reached", None if is_wrong else 0) from None
        self.tally.add(served=printable(self._without_key(completion.model or "")[:200]))
        return completion

    def _post(self, prompt: str, options: dict[str, object], deadline: float) -> bytes:
        """Return the response's body. One that trickles or has no end is not read for ever."""
        messages = [{"role": "user", "content": prompt}]
        create = _endpoint(self._url, self._key).create
        body = bytearray()
        with create(messages=messages, timeout=self.timeout, **options) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _MAX_RESPONSE_BYTES or time.monotonic() > deadline:
                    break
        return bytes(body)

    def _without_key(self, text: str) -> str:
        # A short key is a placeholder, which may well be part of an answer.
        return text.replace(self._key, "[key]") if len(self._key) > 8 else text


def tally_for(model: Model) -> Tally:
    """Return the tally in which to count the replies of `model`, which may be any function."""
    return model.tally if isinstance(model, ChatModel) else Tally()


@functools.lru_cache(maxsize=16)
def _endpoint(url: str | None, key: str) -> Any:
    import openai

    hooks = {"request": [_drop_account_headers] if url else []}
    client = openai.OpenAI(
        base_url=url,
        api_key=key,
        max_retries=0,  # Its own retries keep to no deadline, and cannot be counted.
        default_headers={"Authorization": f"Bearer {key}"},
        http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
    )
    return client.chat.completions.with_streaming_response


def _drop_account_headers(request: Any) -> None:
    """The client adds an OpenAI account's organisation, project and more from the environment."""
    for header in list(request.headers):
        if not _PLAIN_HEADER.fullmatch(header):
            del request.headers[header]
