"""How much a server accepts. The manual states these numbers."""

from typing import NamedTuple, Self

OPEN_GAMES = 500
MAX_NAME_LENGTH = 40
MAX_TYPED_LENGTH = 200
MAX_ANSWER_LENGTH = 2_000
MAX_LISTED_GAMES = 50  # In one request of the lobby.


class Rate(NamedTuple):
    """How many requests a client may make in the long run, and how many at once."""

    per_second: float
    burst: float

    def times(self, factor: float) -> "Rate":
        """Return this rate for `factor` times as many people."""
        return Rate(self.per_second * factor, self.burst * factor)


class Limits(NamedTuple):
    """The limits of one server.

    Attributes:
        request_bytes: The size of a request's body.
        request_seconds: The time that a request may take to arrive.
        connections: Open connections.
        open_games: Games in progress.
        idle_seconds: After this time without a request, a game no longer counts as open. It can
            still be resumed.
        per_token: Requests for one seat or participant.
        per_address: Requests from one address. A whole lecture hall may share one.
        admissions: New games, joins and enrolments from one address.
    """

    request_bytes: int = 128 * 1024
    request_seconds: float = 10
    connections: int = 2_000
    open_games: int = OPEN_GAMES
    idle_seconds: float = 15 * 60
    per_token: Rate = Rate(50, 100)
    per_address: Rate = Rate(1_000, 5_000)
    admissions: Rate = Rate(1, 200)

    @classmethod
    def for_open_games(cls, count: int) -> Self:
        """Return limits under which `count` people can all come at once from one address."""
        usual = cls()
        if count <= OPEN_GAMES:
            return cls(open_games=count)
        factor = count / OPEN_GAMES
        return cls(
            open_games=count,
            connections=round(usual.connections * factor),
            per_address=usual.per_address.times(factor),
            admissions=Rate(factor, count),
        )
