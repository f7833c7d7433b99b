"""What every request passes first: limits on size and rate, and the page's security headers."""

import asyncio

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..limits import Limits, Throttle
from ..refusal import RefusalError

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'",
    ),
    (b"referrer-policy", b"no-referrer"),  # a link may hold a participant's id
    (b"x-content-type-options", b"nosniff"),
]


def refusal_response(error: RefusalError) -> JSONResponse:
    content = {"error": error.code, "message": str(error), **error.details}
    return JSONResponse(content, error.status, {"retry-after": "1"} if error.status == 429 else {})


def client_address(scope: Scope) -> str:
    return (scope.get("client") or ("unknown",))[0]


class RequestFilter:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._addresses, self._tokens = Throttle(limits.per_address), Throttle(limits.per_token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message["headers"], *_HEADERS]
                if b"cache-control" not in dict(headers):
                    is_api = "/api/" in scope["path"]
                    headers.append((b"cache-control", b"no-store" if is_api else b"no-cache"))
            await send(message)

        try:
            self._addresses.admit(client_address(scope))
            if token := Headers(scope=scope).get("authorization"):
                self._tokens.admit(token[:100])
            unread = [await self._whole_body(scope, receive)]
        except RefusalError as error:
            return await refusal_response(error)(scope, receive, send_with_headers)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_with_headers)

    async def _whole_body(self, scope: Scope, receive: Receive) -> Message:
        limit, body = self._limits.request_bytes, b""
        declared = Headers(scope=scope).get("content-length", "")
        size = int(declared[:20]) if declared.isdecimal() else 0
        try:
            async with asyncio.timeout(self._limits.request_seconds):
                while max(size, len(body)) <= limit:
                    message = await receive()
                    body += message.get("body", b"")
                    if not message.get("more_body") and len(body) <= limit:
                        return {**message, "body": body}
        except TimeoutError:
            raise RefusalError(408, "slow", "the request took too long to arrive") from None
        raise RefusalError(413, "too_large", f"a request may hold at most {limit:,} bytes")
