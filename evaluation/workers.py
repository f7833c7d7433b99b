"""Running independent tasks in this process, on local cores or on a Ray cluster."""

import functools
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from multiprocessing import resource_tracker
from typing import Any, Self

from ..errors import LogikatoError, check_range

MAX_WORKERS = 256
RETRIES = 3  # after a worker's death
# Each worker is one core's worth of work; libraries that start a thread per core would fight.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers:
    """A task whose worker dies is run again, so tasks must not depend on where they run.

    With `ray`, the address of a cluster, `count` caps the tasks that run at once.
    """

    def __init__(self, count: int | None = None, ray: str | None = None) -> None:
        if count is not None:
            check_range("workers", count, 1, MAX_WORKERS)
        self.count, self.ray = count, ray
        self._pool: Any = None
        self._cluster: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the local workers, or leave the cluster."""
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
        if self._cluster is not None:
            self._cluster.close()
        self._pool = self._cluster = None

    def map(self, function: Callable[[Any], Any], tasks: Sequence[Any]) -> list[Any]:
        """`function(task)` for each task, in order."""
        results = dict(self.as_finished(function, tasks))
        return [results[index] for index in range(len(tasks))]

    def as_finished(
        self, function: Callable[[Any], Any], tasks: Sequence[Any]
    ) -> Iterator[tuple[int, Any]]:
        """Each task's index and result, as soon as it is there."""
        if self.ray is not None:
            return self.cluster().as_finished(function, tasks, self.count)
        if (self.count or 1) > 1:
            return self._on_local_cores(function, tasks)
        return ((index, function(task)) for index, task in enumerate(tasks))

    def cluster(self) -> Any:
        """The connection to Ray, made on first use."""
        if self._cluster is None:
            from .ray_cluster import Cluster

            self._cluster = Cluster(str(self.ray))
        return self._cluster

    def _on_local_cores(
        self, function: Callable[[Any], Any], tasks: Sequence[Any]
    ) -> Iterator[tuple[int, Any]]:
        import loky

        start_trackers()
        waiting, deaths = dict(enumerate(tasks)), 0
        while waiting:
            self._pool = self._pool or loky.ProcessPoolExecutor(
                self.count, initializer=follow_parent, initargs=(os.getpid(),), env=ONE_THREAD
            )
            try:
                submit = functools.partial(self._pool.submit, function)
                futures = {submit(task): index for index, task in waiting.items()}
                for future in as_completed(futures):
                    result, deaths = future.result(), 0
                    del waiting[futures[future]]
                    yield futures[future], result
            except loky.BrokenProcessPool:
                self.close()
                if (deaths := deaths + 1) > RETRIES:
                    raise LogikatoError(
                        f"a worker died {deaths} times in a row; an agent may be crashing it, "
                        "or memory is short"
                    ) from None
                warnings.warn("a worker died; its work is being done again", stacklevel=2)


def start_trackers() -> None:
    """The processes that clean up after workers ignore SIGINT and SIGTERM, but not SIGHUP."""
    if sys.platform == "win32":
        return
    from loky.backend import resource_tracker as loky_tracker

    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])  # they inherit this
    try:
        resource_tracker.ensure_running()
        loky_tracker.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def follow_parent(parent: int) -> None:
    """For a child process: leave stopping, warnings and output to the parent, and end with it."""
    own = os.getpid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    def outlast(number: int, _: object) -> None:
        # Not SIG_IGN, which an agent's own child processes would inherit.
        if os.getpid() != own:
            os._exit(128 + number)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, outlast)
    os.dup2(2, 1)  # what an agent prints must not end up in the command's JSON
    warnings.filterwarnings("ignore", module=f"{__name__.partition('.')[0]}\\.")
    threading.Thread(target=watch, daemon=True).start()
