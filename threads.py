"""Waiting for several slow calls at once, such as those to a language model."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Given = TypeVar("_Given")
_Result = TypeVar("_Result")


def in_threads(
    work: Callable[[_Given], _Result], items: Iterable[_Given], at_once: int
) -> Iterator[_Result]:
    """The results in order. An error or Ctrl-C drops the calls that have not begun."""
    if at_once == 1:
        yield from map(work, items)
        return
    threads = ThreadPoolExecutor(at_once)
    try:
        yield from threads.map(work, items)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
