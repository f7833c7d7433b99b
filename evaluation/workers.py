"""Running independent tasks in this process, on local cores or on a Ray cluster."""

import functools
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from typing import Any, Self

from ..errors import LogikatoError, check_range
from ..processes import ONE_THREAD, follow_parent, start_trackers

MAX_WORKERS = 256
RETRIES = 3  # after a worker's death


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
