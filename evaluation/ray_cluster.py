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

from ..errors import LogikatoError, require_extra
from ..version import __version__

require_extra("ray", "ray")

import ray  # noqa: E402

_CONNECT_SECONDS = 5
_MOST_QUEUED = 1_000


class Driver(NamedTuple):
    """The `folder` and logikato `version` of the command, which every node must have too."""

    folder: str
    version: str

    def enter(self) -> None:
        """On a node, check both and change to the folder."""
        if self.version != __version__:
            raise LogikatoError(f"a Ray node has logikato {__version__}, not {self.version}")
        if not Path(self.folder).is_dir():
            raise LogikatoError(f"a Ray node lacks the folder {self.folder}; all must share it")
        os.chdir(self.folder)


class Cluster:
    """The running cluster at `address`, which this joins, but never starts or stops.

    A task whose worker dies is run again, up to `retries` times.
    """

    def __init__(self, address: str, retries: int) -> None:
        self._retries = retries
        self.driver = Driver(str(Path.cwd()), __version__)
        self._joined = not ray.is_initialized()
        if not self._joined:
            return
        if address != "auto":
            _require_listener(address)
        our_handler = signal.getsignal(signal.SIGTERM)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise LogikatoError(f"cannot join the Ray cluster at {address}: {error}") from None
        if callable(our_handler) and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, our_handler)  # Ray has put in one that just exits.

    def close(self) -> None:
        """Leave the cluster, unless the program had joined it before."""
        if self._joined:
            ray.shutdown()

    def require_cores(self, cores: int) -> None:
        """Raise unless a node has that many `cores`. Ray would wait for one without a word."""
        nodes = [node["Resources"].get("CPU", 0) for node in ray.nodes() if node["Alive"]]
        if 0 < max(nodes) < cores:  # With none at all, an autoscaler may still bring some.
            raise LogikatoError(f"a run needs {cores} cores, but no Ray node has that many")

    def as_finished(
        self, function: Callable[[Any], Any], tasks: Sequence[Any], at_once: int | None
    ) -> Iterator[tuple[int, Any]]:
        """As `Workers.as_finished`, with at most `at_once` tasks running at a time."""
        remote = ray.remote(num_cpus=1, max_retries=self._retries, scheduling_strategy="SPREAD")(
            _run
        )
        shared = ray.put(function)
        waiting = enumerate(tasks)
        running: dict[ray.ObjectRef, int] = {}
        while True:
            room = (at_once or _MOST_QUEUED) - len(running)
            for index, task in itertools.islice(waiting, room):
                running[remote.remote(self.driver, shared, task)] = index
            if not running:
                return
            (finished,), _ = ray.wait(list(running))
            yield running.pop(finished), _result(finished)


def _run(driver: Driver, function: Callable[[Any], Any], task: Any) -> Any:
    driver.enter()
    return function(task)


def _result(finished: ray.ObjectRef) -> Any:
    try:
        return ray.get(finished)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None)
        if isinstance(cause, LogikatoError):
            raise cause from None
        raise LogikatoError(f"a task failed on the Ray cluster: {last_line(error)}") from error


def last_line(error: BaseException) -> str:
    """Return the cause of one of Ray's errors, whose text is a whole traceback."""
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
