"""Sending a request to an OpenAI-compatible server, with the key that is meant for it."""

import functools
import os
import re
import time
from collections.abc import Mapping
from typing import Any

from ..errors import LogikatoError, require_extra

_MAX_RESPONSE_BYTES = 1 << 24
_NO_KEY = "no-key"  # Local servers need none, but the official client does.
_LONGEST_PLACEHOLDER = 8  # A key this short is no secret, and may well be a word of an answer.
# Results state an agent's options, so an address must have no room for a password or a query.
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[^\s?#]*)?", re.IGNORECASE)
# The only headers that a `url` gets. The client reads the last one back from its own request.
_PLAIN_HEADER = re.compile("host|user-agent|accept|authorization|content-.*|x-stainless-raw-.*")


class Endpoint:
    """The chat completions of the server at `url`, or else at $OPENAI_BASE_URL or OpenAI.

    The key is in the environment variable `key_variable`. If that is not given, a `url` gets no
    key, and the default address gets $OPENAI_API_KEY.
    """

    def __init__(self, url: str | None, key_variable: str | None) -> None:
        require_extra("models", "openai")
        if url is not None and not _ADDRESS.fullmatch(url):
            raise LogikatoError(
                "a url is an address such as http://127.0.0.1:8080/v1, with no password or query; "
                "put the key in key_variable"
            )
        self._url = url
        self._key_variable = key_variable or ("" if url else "OPENAI_API_KEY")
        if key_variable and self._key == _NO_KEY:
            raise LogikatoError("key_variable must name an environment variable that holds the key")
        if self._key == _NO_KEY and not url and not os.environ.get("OPENAI_BASE_URL"):
            raise LogikatoError("set OPENAI_API_KEY, or give the url of a server that needs none")
        _completions(url, self._key)  # Loading the client takes seconds, which no call should lose.

    @property
    def _key(self) -> str:
        """It is read anew each time, so that no pickle holds it."""
        return os.environ.get(self._key_variable, "").strip() or _NO_KEY

    def post(self, prompt: str, options: Mapping[str, object], seconds: float) -> bytes:
        """Send `prompt` with the request's `options`, and return the response's body.

        A body that has no end, or still trickles in after so many `seconds`, is cut short. The
        errors of the official client are passed on.
        """
        deadline = time.monotonic() + seconds
        messages = [{"role": "user", "content": prompt}]
        create = _completions(self._url, self._key).create
        body = bytearray()
        with create(messages=messages, timeout=seconds, **options) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _MAX_RESPONSE_BYTES or time.monotonic() > deadline:
                    break
        return bytes(body)

    def without_key(self, text: str) -> str:
        """Return a `text` from the server with the key blanked out."""
        return text.replace(self._key, "[key]") if len(self._key) > _LONGEST_PLACEHOLDER else text


@functools.lru_cache(maxsize=16)
def _completions(url: str | None, key: str) -> Any:
    import openai

    hooks = {"request": [_drop_account_headers] if url else []}
    client = openai.OpenAI(
        base_url=url,
        api_key=key,
        max_retries=0,  # Its own retries keep to no deadline, and cannot be counted.
        default_headers={"Authorization": f"Bearer {key}"},  # The environment may set another.
        http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
    )
    return client.chat.completions.with_streaming_response


def _drop_account_headers(request: Any) -> None:
    """The client adds an OpenAI account's organisation, project and more from the environment."""
    for header in list(request.headers):
        if not _PLAIN_HEADER.fullmatch(header):
            del request.headers[header]
