"""What every request passes first: limits on size and rate, and the page's security headers."""

import asyncio
import time
from collections import OrderedDict

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..limits import Limits, Rate
from ..refusal import RefusalError

_REMEMBERED_CLIENTS = 20_000
_SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'"
    ),
    "referrer-policy": "no-referrer",  # The address may hold a participant's id.
    "x-content-type-options": "nosniff",
}


class Throttle:
    """Keeps each client to one `rate`, by a token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        # How many requests each client had left, and when. The longest silent one comes first.
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def admit(self, client: str) -> None:
        """Count one request of `client`, or raise if it is over the rate."""
        per_second, burst = self._rate
        now = time.monotonic()
        left, counted_at = self._buckets.pop(client, (burst, now))
        left = min(burst, left + (now - counted_at) * per_second)
        self._buckets[client] = (left, now)
        if left < 1:
            message = f"too many requests: the limit is {per_second:g} a second"
            raise RefusalError(429, "rate", message)
        self._buckets[client] = (left - 1, now)
        if len(self._buckets) > _REMEMBERED_CLIENTS:
            self._buckets.popitem(last=False)


class RequestFilter:
    """ASGI middleware that lets a request reach `app` only within `limits`."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._limits = limits
        self._addresses = Throttle(limits.per_address)
        self._tokens = Throttle(limits.per_token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_SECURITY_HEADERS)
                is_api = "/api/" in scope["path"]
                headers.setdefault("cache-control", "no-store" if is_api else "no-cache")
            await send(message)

        request = HTTPConnection(scope)
        token = request.headers.get("authorization")
        try:
            self._addresses.admit(client_address(request))
            if token:
                self._tokens.admit(token[:100])
            unread = [await self._whole_body(request, receive)]
        except RefusalError as error:
            return await refusal_response(error)(scope, receive, send_with_headers)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_with_headers)

    async def _whole_body(self, request: HTTPConnection, receive: Receive) -> Message:
        limit = self._limits.request_bytes
        too_large = RefusalError(413, "too_large", f"a request may hold at most {limit:,} bytes")
        declared_size = request.headers.get("content-length", "")
        if declared_size.isdecimal() and float(declared_size) > limit:
            raise too_large
        body = b""
        try:
            async with asyncio.timeout(self._limits.request_seconds):
                while True:
                    message = await receive()
                    body += message.get("body", b"")
                    if len(body) > limit:
                        raise too_large
                    if not message.get("more_body"):
                        return {**message, "body": body}
        except TimeoutError:
            raise RefusalError(408, "slow", "the request took too long to arrive") from None


def client_address(request: HTTPConnection) -> str:
    """Return the address that `request` came from."""
    return request.client.host if request.client else "unknown"


def refusal_response(error: RefusalError) -> JSONResponse:
    """Return the answer that tells the page of `error`."""
    content = {"error": error.code, "message": str(error), **error.details}
    return JSONResponse(content, error.status, {"retry-after": "1"} if error.status == 429 else {})
