"""Taking a port, and running an app on it."""

import gc
import socket
import sys
import warnings
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from ...errors import LogikatoError

# At Python's usual 700, the garbage collector's walks over many open games hold everyone up.
_NEW_OBJECTS_PER_COLLECTION = 50_000
_SPARE_FILES = 256  # Besides connections: the data file, the page's files, and agents' own.


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Call it before anything slow, to report a busy port at once."""
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = addresses[0]
        listener = socket.create_server(address, family=family)
    except OSError as error:
        message = f"cannot listen on {host} port {port}: {error.strerror}; try another --port"
        raise LogikatoError(message) from None
    except UnicodeError:
        raise LogikatoError(f"cannot listen on {host!r}: it is no address or host name") from None
    # asyncio switches Nagle's delay off only on sockets that name their protocol.
    return socket.socket(family, kind, protocol, listener.detach())


def address_of(listener: socket.socket) -> str:
    """Return the URL at which a browser finds `listener`."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Server(uvicorn.Server):
    """Serves an `app` of `web.make_app`. When it stops, it first calls `on_stop`."""

    def __init__(self, app: FastAPI, on_stop: Callable[[], None] = lambda: None) -> None:
        connections = _possible_connections(app.state.limits.connections)
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,  # Addresses and ids are personal data.
            limit_concurrency=connections + 1,  # uvicorn counts the new connection too.
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
            server_header=False,
            lifespan="off",
            ws="none",
        )
        super().__init__(config)
        self._on_stop = on_stop

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Serve on `sockets` until a signal comes."""
        usual_thresholds = gc.get_threshold()
        gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
        try:
            super().run(sockets)
        finally:
            gc.set_threshold(*usual_thresholds)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop serving."""
        self._on_stop()
        await super().shutdown(sockets)


def _possible_connections(wanted: int) -> int:
    """Ask the system for enough open files, and return how many connections they allow.

    Each connection is an open file, and a process may usually have 1,024 unless it asks for more.
    """
    if sys.platform == "win32":
        return wanted
    import resource

    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 2 * wanted + _SPARE_FILES  # Each connection may be fetching a file of the page.
    if hard_limit != resource.RLIM_INFINITY:
        files = min(files, hard_limit)
    if soft_limit != resource.RLIM_INFINITY and soft_limit < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard_limit))

    possible = max(files - _SPARE_FILES, files // 2)
    if possible < wanted:
        warnings.warn(
            f"the system allows {files:,} open files, so the server takes {possible:,} "
            f"connections and not {wanted:,}; raise the hard limit (ulimit -Hn)",
            stacklevel=1,
        )
    return min(possible, wanted)
