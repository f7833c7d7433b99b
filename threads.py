"""Waiting for several slow calls at once, such as those to a language model."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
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
