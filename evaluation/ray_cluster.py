"""Tasks on a Ray cluster whose nodes have logikato installed and share the working folder."""

import itertools
import logging
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import __version__
from ..errors import LogikatoError, require_extra
from .workers import RETRIES

require_extra("ray", "ray")

import ray  # noqa: E402

_CONNECT_SECONDS = 5
_MOST_QUEUED = 1_000


class Driver(NamedTuple):
    """What a node must have in common with the command."""

    folder: str
    version: str

    def enter(self) -> None:
        if self.version != __version__:
            raise LogikatoError(f"a Ray node has logikato {__version__}, not {self.version}")
        if not Path(self.folder).is_dir():
            raise LogikatoError(f"a Ray node lacks the folder {self.folder}; all must share it")
        os.chdir(self.folder)


class Cluster:
    """Joins a running cluster, and never starts or stops one."""

    def __init__(self, address: str) -> None:
        self.driver = Driver(str(Path.cwd()), __version__)
        self._joined = not ray.is_initialized()
        if not self._joined:
            return
        if address != "auto":
            _require_listener(address)
        ours = signal.getsignal(signal.SIGTERM)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise LogikatoError(f"cannot join the Ray cluster at {address}: {error}") from None
        if callable(ours) and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, ours)  # Ray has put in one that just exits

    def close(self) -> None:
        if self._joined:
            ray.shutdown()

    def require_cores(self, cores: int) -> None:
        """Ray would wait without a word for a node that is large enough."""
        nodes = [node["Resources"].get("CPU", 0) for node in ray.nodes() if node["Alive"]]
        if 0 < max(nodes) < cores:  # with none at all, an autoscaler may still bring some
            raise LogikatoError(f"a run needs {cores} cores, but no Ray node has that many")

    def as_finished(
        self, function: Callable[[Any], Any], tasks: Sequence[Any], at_once: int | None
    ) -> Iterator[tuple[int, Any]]:
        remote = ray.remote(num_cpus=1, max_retries=RETRIES, scheduling_strategy="SPREAD")(_run)
        shared, waiting = ray.put(function), enumerate(tasks)
        running: dict[Any, int] = {}
        while True:
            for index, task in itertools.islice(waiting, (at_once or _MOST_QUEUED) - len(running)):
                running[remote.remote(self.driver, shared, task)] = index
            if not running:
                return
            (finished,), _ = ray.wait(list(running))
            yield running.pop(finished), _result(finished)


def _run(driver: Driver, function: Callable[[Any], Any], task: Any) -> Any:
    driver.enter()
    return function(task)


def _result(finished: Any) -> Any:
    try:
        return ray.get(finished)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None)
        if isinstance(cause, LogikatoError):
            raise cause from None
        raise LogikatoError(f"a task failed on the Ray cluster: {last_line(error)}") from error


def last_line(error: BaseException) -> str:
    """Ray's errors hold a whole traceback, which ends with the cause."""
    return (str(error).strip() or type(error).__name__).splitlines()[-1]


def _require_listener(address: str) -> None:
    """Ray itself retries a dead address for minutes."""
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or not 0 < int(port) < 1 << 16:
        raise LogikatoError(
            f"the Ray address {address!r} is neither HOST:PORT nor 'auto'; "
            "for the cores of this machine alone, use --workers"
        )
    try:
        socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise LogikatoError(f"no Ray cluster answers at {address}: {error}") from None
