"""What all three servers share: the page, its pictures, errors as JSON, and listening."""

import gc
import json
import logging
import mimetypes
import socket
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

from ...errors import LogikatoError
from ...languages import LANGUAGES
from ...phrases import SHARED_PHRASES
from ..hosts import Host
from ..limits import Limits, Throttle
from ..refusal import RefusalError
from ..storage.damage import StorageError
from .request_filter import RequestFilter, client_address, refusal_response

_PAGE = Path(__file__).parents[1] / "page"
_NEW_OBJECTS_A_COLLECTION = 50_000
_SPARE_FILES = 256  # besides connections: the data file, the page's files, agents' own
_log = logging.getLogger(__name__)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


# Made up by the browser, so that it alone can repeat a request whose answer got lost.
BrowserKey = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


async def _bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


Token = Annotated[str, Depends(_bearer)]


def admission(limits: Limits) -> Any:
    """A dependency for routes that let someone in."""
    throttle = Throttle(limits.admissions)

    async def admit(request: Request) -> None:
        throttle.admit(client_address(request.scope))

    return Depends(admit)


def make_app(routers: Iterable[Any], hosts: Iterable[Host], limits: Limits) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.limits = limits
    app.add_middleware(RequestFilter, limits=limits)
    for kind in (LogikatoError, RequestValidationError, StorageError):
        app.add_exception_handler(kind, _answer_error)
    for router in routers:
        app.include_router(router, prefix="/api")
    app.state.hosts = list(hosts)
    by_game = {host.game.config.game: host for host in app.state.hosts}

    @app.get("/pictures/{game}/{name}")
    async def picture(game: str, name: str) -> Response:
        found = by_game[game].picture(name) if game in by_game else None
        if found is None:
            raise RefusalError(404, "not_found", "there is no such picture")
        return Response(found.content, 200, {"cache-control": "max-age=86400"}, found.media_type)

    phrasebooks = {name: host.phrases for name, host in by_game.items()}
    phrasebooks["shared"] = SHARED_PHRASES

    @app.get("/phrases/{name}.js")
    async def phrases(name: str) -> Response:
        """A phrasebook as a module, so that a script has its phrases as soon as it runs."""
        if name not in phrasebooks:
            raise RefusalError(404, "not_found", "there are no such phrases")
        book = {language: phrasebooks[name][language].templates for language in LANGUAGES}
        return Response(f"export default {json.dumps(book)};", media_type="text/javascript")

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain
    for name, host in by_game.items():
        app.mount(f"/games/{name}", StaticFiles(directory=host.game.spec.page_folder))
    app.mount("/", StaticFiles(directory=_PAGE, html=True))
    return app


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        message = f"{'.'.join(map(str, problem['loc'])):.100}: {problem['msg']}"
        error = LogikatoError(message.encode(errors="replace").decode())
    if isinstance(error, StorageError):
        _log.error("error: %s", error)
        error = RefusalError(503, "storage", "the server cannot use its data file; try again")
    if not isinstance(error, RefusalError):
        error = RefusalError(400, "malformed", str(error))
    return refusal_response(error)


def listen(host: str, port: int) -> socket.socket:
    """Done before anything slow, so that a port in use is reported at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
        bound = socket.create_server(address, family=family)
    except OSError as error:
        message = f"cannot listen on {host} port {port}: {error.strerror}; try another --port"
        raise LogikatoError(message) from None
    except UnicodeError:
        raise LogikatoError(f"cannot listen on {host!r}: it is no address or host name") from None
    # asyncio switches Nagle's delay off only on sockets that name their protocol.
    return socket.socket(family, kind, protocol, bound.detach())


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _connections_possible(wanted: int) -> int:
    """Each is an open file, of which a process may usually have 1,024 unless it asks for more."""
    if sys.platform == "win32":
        return wanted
    import resource

    enough = 2 * wanted + _SPARE_FILES  # each may be fetching a file of the page
    soft, hard = limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, most = (enough if each == resource.RLIM_INFINITY else each for each in limits)
    if soft < (allowed := min(enough, most)):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    possible = min(wanted, max(allowed - _SPARE_FILES, allowed // 2))
    if possible < wanted:
        warnings.warn(
            f"the system allows {allowed:,} open files, so the server takes {possible:,} "
            f"connections and not {wanted:,}; raise the hard limit (ulimit -Hn)",
            stacklevel=1,
        )
    return possible


class Server(uvicorn.Server):
    """`on_stop` is called first when it stops."""

    def __init__(self, app: FastAPI, on_stop: Callable[[], None] = lambda: None) -> None:
        connections = _connections_possible(getattr(app.state, "limits", Limits()).connections)
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                access_log=False,  # addresses and ids are personal data
                limit_concurrency=connections + 1,  # counts its own
                timeout_keep_alive=60,
                timeout_graceful_shutdown=3,
                server_header=False,
                ws="none",
            )
        )
        self._on_stop = on_stop

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # At Python's usual pace, the collector's walks over many open games hold everyone up.
        usual = gc.get_threshold()
        gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
        try:
            super().run(sockets)
        finally:
            gc.set_threshold(*usual)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stop()
        await super().shutdown(sockets)
