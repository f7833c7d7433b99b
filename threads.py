"""Waiting for slow calls, such as those to a language model: several at once, or not for ever."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def in_threads(
    work: Callable[[_Item], _Result], items: Iterable[_Item], at_once: int
) -> Iterator[_Result]:
    """Yield `work(item)` for each of `items` in order, with up to `at_once` calls under way.

    An error or Ctrl-C drops the calls that have not begun.
    """
    if at_once == 1:
        yield from map(work, items)
        return
    threads = ThreadPoolExecutor(at_once)
    try:
        yield from threads.map(work, items)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def within(seconds: float, work: Callable[..., _Result], *arguments: object) -> _Result:
    """Return `work(*arguments)`, or raise a `TimeoutError` after so many `seconds`.

    The work is then left behind on a thread that does not keep the program from ending.
    """
    outcome: Future[_Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(*arguments))
        except BaseException as error:  # It is raised again in the caller's thread.
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
