"""How much a server accepts. docs/play.md states these numbers."""

import time
from collections import OrderedDict
from typing import NamedTuple

from .refusal import RefusalError

OPEN_GAMES = 500
MAX_NAME_LENGTH = 40
MAX_TYPED_LENGTH = 200
MAX_LISTED_GAMES = 50  # in one request of the lobby
MAX_ANSWER_LENGTH = 2_000
_REMEMBERED_CLIENTS = 20_000


class Rate(NamedTuple):
    per_second: float
    burst: int


class Limits(NamedTuple):
    request_bytes: int = 128 * 1024
    request_seconds: float = 10
    connections: int = 2_000
    open_games: int = OPEN_GAMES
    idle_seconds: float = 15 * 60  # then a game no longer counts as open; it can still be resumed
    per_token: Rate = Rate(50, 100)
    per_address: Rate = Rate(1_000, 5_000)  # a lecture hall may share one address
    admissions: Rate = Rate(1, 200)  # new games, joins and enrolments, per address

    @classmethod
    def for_open_games(cls, count: int) -> "Limits":
        """The other limits grow with this one, so that all can come at once from one address."""
        usual, factor = cls(), max(count / OPEN_GAMES, 1)
        return cls(
            open_games=count,
            connections=round(usual.connections * factor),
            per_address=Rate(usual.per_address[0] * factor, round(usual.per_address[1] * factor)),
            admissions=Rate(factor, count if factor > 1 else usual.admissions.burst),
        )


class Throttle:
    """A token bucket for each client."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def admit(self, client: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(client, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _REMEMBERED_CLIENTS:
            self._buckets.popitem(last=False)
        if left < 1:
            message = f"too many requests: the limit is {self._rate.per_second:g} a second"
            raise RefusalError(429, "rate", message)
