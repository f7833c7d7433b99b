"""What the lobby, a study and the replay viewer share: the page's files, and errors as JSON."""

import json
import logging
import mimetypes
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

from ...errors import LogikatoError
from ...languages import LANGUAGES
from ...phrases import SHARED_PHRASES
from .. import JsonObject
from ..limits import Limits
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..storage.damage import StorageError
from .request_filter import RequestFilter, Throttle, client_address, refusal_response

_PAGE = Path(__file__).parents[1] / "page"
_log = logging.getLogger(__name__)


class Body(BaseModel):
    """The content of a request. Unknown keys are refused, and no value is converted."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


async def _bearer_token(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


Token = Annotated[str, Depends(_bearer_token)]
Count = Annotated[int, Query(ge=0)]
# A browser makes up its key, so that it alone can repeat a request whose answer got lost.
BrowserKey = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


def admission_router(limits: Limits) -> APIRouter:
    """Return a router for the routes that let someone in, which share `limits.admissions`."""
    throttle = Throttle(limits.admissions)

    async def admit(request: Request) -> None:
        throttle.admit(client_address(request))

    return APIRouter(dependencies=[Depends(admit)])


def make_app(
    routers: Iterable[APIRouter], playables: Iterable[PlayableConfig], limits: Limits
) -> FastAPI:
    """Return an app with `routers` under /api, and the page for the games of `playables`."""
    app = FastAPI(openapi_url=None)
    app.state.limits = limits
    app.state.hosts = [playable.host for playable in playables]
    app.add_middleware(RequestFilter, limits=limits)
    app.add_exception_handler(LogikatoError, _answer_error)
    app.add_exception_handler(RequestValidationError, _answer_error)
    for router in routers:
        app.include_router(router, prefix="/api")

    hosts = {host.game.config.game: host for host in app.state.hosts}
    phrasebooks = {game: host.phrases for game, host in hosts.items()}
    phrasebooks["shared"] = SHARED_PHRASES

    @app.get("/pictures/{game}/{name}")
    async def picture(game: str, name: str) -> Response:
        found = hosts[game].picture(name) if game in hosts else None
        if found is None:
            raise RefusalError(404, "not_found", "there is no such picture")
        return Response(found.content, 200, {"cache-control": "max-age=86400"}, found.media_type)

    @app.get("/phrases/{name}.js")
    async def phrases(name: str) -> Response:
        """A phrasebook as a module, so that a script has its phrases as soon as it runs."""
        if name not in phrasebooks:
            raise RefusalError(404, "not_found", "there are no such phrases")
        book = {language: phrasebooks[name][language].templates for language in LANGUAGES}
        return Response(f"export default {json.dumps(book)};", media_type="text/javascript")

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain.
    for game, host in hosts.items():
        app.mount(f"/games/{game}", StaticFiles(directory=host.game.spec.page_folder))
    app.mount("/", StaticFiles(directory=_PAGE, html=True))
    return app


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RefusalError):
        return refusal_response(error)
    if isinstance(error, StorageError):
        _log.error("error: %s", error)
        message = "the server cannot use its data file; try again"
        return refusal_response(RefusalError(503, "storage", message))
    message = _explain(error) if isinstance(error, RequestValidationError) else str(error)
    return refusal_response(RefusalError(400, "malformed", message))


def _is_wrong_type(problem: JsonObject) -> bool:
    return problem["type"].endswith(("_type", "literal_error"))


def _explain(error: RequestValidationError) -> str:
    # A value that fits no member of a union has a problem for each. The telling one is that of the
    # member whose type is right, such as a text that is too long.
    problem = min(error.errors(), key=_is_wrong_type)
    place = ".".join(map(str, problem["loc"]))
    # A key of the request may hold half a character, which no answer can carry.
    return f"{place:.100}: {problem['msg']}".encode(errors="replace").decode()
