"""What a model has been asked, and what came of it."""

import threading
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .errors import ModelError

_COUNTS = ("replies", "unusable", "decisions", "random_moves", "failed")
_MANY_CALLS = 1000
_counting = threading.Lock()


@dataclass
class Tally:
    """The counts that belong with a model's score. `replies + failed` is the number of requests.

    Attributes:
        replies: The requests that the model answered, or that the server refused for their prompt.
        unusable: Those of them that gave no legal move or no ruling.
        decisions: The positions that the model was asked about.
        random_moves: Those of them in which no reply was usable, so that chance decided.
        failed: The requests that brought no reply. They never become a move.
        served: The server's own name for the model that replied, if it gave one.
    """

    replies: int = 0
    unusable: int = 0
    decisions: int = 0
    random_moves: int = 0
    failed: int = 0
    served: str = ""

    def add(self, served: str = "", **counts: int) -> None:
        """Add to the counts, from any thread.

        Args:
            served: The server's name for the model, if it is known.
            **counts: What to add to each count, by its name.

        Raises:
            ModelError: If another model has been served before.
        """
        with _counting:
            self.served = self.served or served
            if served not in ("", self.served):
                raise ModelError(
                    f"the server has changed its model from {self.served} to {served}, and two "
                    "models are never mixed; start afresh, with a new --out or a judge's new cache"
                )
            for name, count in counts.items():
                vars(self)[name] += count

    def merge(self, other: "Tally") -> None:
        """Add all that `other` has counted, as `add` does."""
        self.add(**vars(other))

    def since(self, earlier: "Tally") -> "Tally":
        """Return what has been counted since `earlier`, which is a copy of this tally."""
        return replace(self, **{name: vars(self)[name] - vars(earlier)[name] for name in _COUNTS})

    def __str__(self) -> str:
        return (
            f"{self.unusable} of {self.replies} replies unusable "
            f"({self.unusable / max(self.replies, 1):.0%}); "
            f"{f'{self.failed} calls failed; ' if self.failed else ''}"
            f"{self.random_moves} of {self.decisions} decisions left to chance"
        )


def total(tallies: Iterable[Tally]) -> Tally:
    """Return the sum of `tallies`. Those of different served models raise a `ModelError`."""
    result = Tally()
    for tally in tallies:
        result.merge(tally)
    return result


def announce_calls(name: str, calls: float) -> None:
    """Warn that the model `name` is about to get so many `calls`, if they are thousands."""
    if calls >= _MANY_CALLS:
        warnings.warn(f"{name} is about to get roughly {round(calls, -2):,.0f} calls", stacklevel=2)
