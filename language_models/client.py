"""An OpenAI-compatible endpoint as a function from prompt to reply."""

import functools
import os
from typing import Any
from urllib.parse import urlsplit

from ..errors import LogikatoError, check_range, require_extra

MAX_SECONDS = 3_600.0
MAX_PARALLEL = 256
_USUAL_VARIABLE = "OPENAI_API_KEY"
_NO_KEY = "no-key"  # local servers need none, but the client does
_PASSING_STATUSES = (408, 409, 429)


class ModelError(LogikatoError):
    """A model gave no reply. If `lasting`, asking again is of no use.

    The message quotes nothing from the server, since servers quote keys.
    """

    def __init__(self, message: str, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting


class ChatModel:
    """The model `name` at `url`, by default the client's own: $OPENAI_BASE_URL, else OpenAI.

    The key is read from the environment variable `key_variable`, and is stored nowhere.
    """

    def __init__(
        self,
        name: str = "",
        url: str | None = None,
        key_variable: str | None = None,
        timeout: float = 60.0,
        retries: int = 2,
        temperature: float | None = 0.0,
        tokens: int | None = None,
    ) -> None:
        require_extra("models", "openai")
        if name in ("", None):
            raise LogikatoError("say which model, as in: model,name=NAME,url=URL")
        check_range("timeout", timeout, 0.001, MAX_SECONDS)
        check_range("retries", retries, 0, 10)
        check_range("temperature", temperature or 0, 0.0, 2.0)
        check_range("tokens", 1 if tokens is None else tokens, 1, 1_000_000)
        self._url = None if url is None else _checked_url(url)
        self._variable = str(key_variable or _USUAL_VARIABLE)
        if key_variable and not os.environ.get(self._variable):
            raise LogikatoError("key_variable must name an environment variable that holds the key")
        if not (url or os.environ.get("OPENAI_BASE_URL") or os.environ.get(self._variable)):
            raise LogikatoError(
                f"set {_USUAL_VARIABLE}, or give the url of a server that needs none"
            )
        given = {"model": str(name), "temperature": temperature, "max_tokens": tokens}
        self._request = {key: value for key, value in given.items() if value is not None}
        self._timeout, self._retries, self._has_replied = timeout, retries, False

    def __call__(self, prompt: str) -> str:
        import openai

        key = os.environ.get(self._variable, "").strip() or _NO_KEY
        try:
            completions = _client(self._url, key, self._timeout, self._retries).chat.completions
            done = completions.create(
                messages=[{"role": "user", "content": prompt}], **self._request
            )
            reply = (done.choices[0].message.content or "").replace(
                key, "[key]" if len(key) > 8 else key
            )
        except openai.APITimeoutError:
            raise ModelError(f"no reply within {self._timeout:g} s") from None
        except openai.APIConnectionError:
            raise ModelError(
                "the model's server cannot be reached", not self._has_replied
            ) from None
        except openai.APIStatusError as error:
            status = error.status_code
            lasting = status < 500 and status not in _PASSING_STATUSES
            raise ModelError(
                f"the model's server answered HTTP {status}{_hint(status)}", lasting
            ) from None
        except Exception:  # the client passes on whatever a server sends
            raise ModelError("the model's server sent no chat completion") from None
        self._has_replied = True
        return reply


@functools.lru_cache(maxsize=16)
def _client(url: str | None, key: str, timeout: float, retries: int) -> Any:
    import openai

    return openai.OpenAI(base_url=url, api_key=key, timeout=timeout, max_retries=retries)


def _hint(status: int) -> str:
    hints = {
        400: "is the prompt too long, or an option not supported?",
        401: "is the key right?",
        404: "are the name and the url right? Most urls end in /v1",
        429: "a rate limit",
    }
    return f" ({hints[status]})" if status in hints else ""


def _checked_url(url: Any) -> str:
    """Results state an agent's options, so an address must hold no secret."""
    try:
        parts = urlsplit(str(url))
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise LogikatoError("a url is an address such as http://127.0.0.1:8080/v1")
    if "@" in parts.netloc or parts.query:
        raise LogikatoError("a url may hold no password or query; put the key in key_variable")
    return str(url)
