"""Running independent tasks in this process, on local cores or on a Ray cluster."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from typing import TYPE_CHECKING, Annotated, Self, TypeVar

from pydantic import Field

from ..errors import LogikatoError
from ..processes import ONE_THREAD, follow_parent, start_trackers
from ..validation import Whole, check_value

if TYPE_CHECKING:
    import loky

    from .ray_cluster import Cluster

RETRIES = 3  # How often a task is run again after its worker has died.
_COUNT = Annotated[Whole, Field(ge=1, le=256)] | None

Task = TypeVar("Task")
Result = TypeVar("Result")


class Workers:
    """Where `evaluate`, `benchmark` and `sweep` do their work. Use it in a `with` statement.

    The results are the same on any number of workers. If a worker dies, its task is run again,
    up to three times.

    Args:
        count: The number of local processes, from 1 to 256. By default, all work is done in this
            process. With `ray`, it caps how many tasks run at once.
        ray: The `HOST:PORT` of a running Ray cluster's head, or "auto" on one of its nodes.
    """

    def __init__(self, count: int | None = None, ray: str | None = None) -> None:
        self.count: int | None = check_value("workers", count, _COUNT)
        self.ray = ray
        self._pool: loky.ProcessPoolExecutor | None = None
        self._cluster: Cluster | None = None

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

    def map(self, function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
        """Run tasks, which must not depend on where they run.

        Args:
            function: What to call with each task.
            tasks: Its arguments.

        Returns:
            The results, in the order of the tasks.
        """
        results = dict(self.as_finished(function, tasks))
        return [results[index] for index in range(len(tasks))]

    def as_finished(
        self, function: Callable[[Task], Result], tasks: Sequence[Task]
    ) -> Iterator[tuple[int, Result]]:
        """Like `map`, but yield each task's index and result as soon as it is there."""
        if self.ray is not None:
            return self.cluster().as_finished(function, tasks, self.count)
        if self.count in (None, 1):
            return enumerate(map(function, tasks))
        return self._on_local_cores(function, tasks)

    def cluster(self) -> "Cluster":
        """Return the connection to Ray, which is made on first use."""
        if self._cluster is None:
            from .ray_cluster import Cluster  # It needs the extra `ray`.

            self._cluster = Cluster(str(self.ray), RETRIES)
        return self._cluster

    def _on_local_cores(
        self, function: Callable[[Task], Result], tasks: Sequence[Task]
    ) -> Iterator[tuple[int, Result]]:
        import loky

        start_trackers()
        waiting = dict(enumerate(tasks))
        deaths_in_a_row = 0
        while waiting:
            if self._pool is None:
                self._pool = loky.ProcessPoolExecutor(
                    self.count, initializer=follow_parent, initargs=(os.getpid(),), env=ONE_THREAD
                )
            try:
                indices = {self._pool.submit(function, waiting[index]): index for index in waiting}
                for future in as_completed(indices):
                    result = future.result()
                    deaths_in_a_row = 0
                    del waiting[indices[future]]
                    yield indices[future], result
            except loky.BrokenProcessPool:
                self.close()
                deaths_in_a_row += 1
                if deaths_in_a_row > RETRIES:
                    raise LogikatoError(
                        f"a worker died {deaths_in_a_row} times in a row; an agent may be "
                        "crashing it, or memory is short"
                    ) from None
                warnings.warn("a worker died; its work is being done again", stacklevel=2)
