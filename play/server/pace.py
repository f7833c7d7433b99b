"""How long the agents of a server take over a move."""

from collections import deque
from collections.abc import Iterable

_KEPT_MOVES = 100


class Pace:
    """Holds quick moves back, so that their speed does not tell agents apart.

    Args:
        least_seconds: The least time that any agent's move takes.
        most_seconds: With this limit, a game ends if its agent overruns it or keeps failing.
            Without one, the agent is asked again for as long as someone waits for it.
        disguised: The names of the agents that must not be told apart. Every move takes as long
            as the slowest of them has lately needed.
    """

    def __init__(
        self,
        least_seconds: float = 0,
        most_seconds: float | None = None,
        disguised: Iterable[str] = (),
    ) -> None:
        self.most_seconds = most_seconds
        self._least_seconds = least_seconds
        self._recent_seconds = {agent: deque[float](maxlen=_KEPT_MOVES) for agent in disguised}

    def note(self, agent: str, seconds: float) -> None:
        """Take into account that `agent` has needed `seconds` for a move."""
        if agent in self._recent_seconds:
            self._recent_seconds[agent].append(seconds)

    def seconds(self) -> float:
        """Return the least time that a move is to take now."""
        slow_moves = [_slow_move(recent) for recent in self._recent_seconds.values()]
        return max([self._least_seconds, *slow_moves])


def _slow_move(seconds: Iterable[float]) -> float:
    """The slowest move apart from a few, so that a single hiccup slows nobody down."""
    slowest_first = sorted(seconds, reverse=True)
    hiccups = 1 + len(slowest_first) // 50
    return max(slowest_first[hiccups:], default=0)
