"""How a long command says how far it is. All of it goes to standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, TaskProgressColumn, TextColumn

_SECONDS_BETWEEN_LINES = 10


def say(text: str) -> None:
    """Print a line that is no part of the command's result."""
    with contextlib.suppress(OSError):  # A closed terminal must not end the work.
        print(text, file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_bar(clock: ProgressColumn) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the share of the work that is done, and a status text.

    On a terminal it draws a bar with this `clock`. In a log it prints a line now and then.
    """
    console = Console(stderr=True)
    printed_at = time.monotonic()
    status_column = TextColumn("{task.description}", markup=False)
    bar = Progress(
        BarColumn(20), TaskProgressColumn(), clock, status_column, console=console, transient=True
    )
    task = bar.add_task("starting", total=1)

    def show(done: float, status: str) -> None:
        nonlocal printed_at
        bar.update(task, completed=done, description=status)
        if not console.is_terminal and time.monotonic() - printed_at > _SECONDS_BETWEEN_LINES:
            printed_at = time.monotonic()
            say(f"{done:4.0%} {status}")

    if console.is_terminal:
        bar.start()
    try:
        yield show
    finally:
        with contextlib.suppress(OSError):
            bar.live.stop()
