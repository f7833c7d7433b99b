"""A benchmark as small parts, each of which is played, stored and resumed as a whole."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field, model_validator

from ...agents.team import FAULTS
from ...language_models.tally import Tally
from ..entrants import CONTROL
from .suite import SuiteConfig

# What a part may have in place of an opponent of the suite. Stored folders hold these words.
ALONE = "(alone)"
REGRET = "(regret)"
EXPLOITABILITY = "(exploitability)"
RIVAL = "(agent) "  # The name of another of the benchmark's agents follows.

_DEALS_PER_PART = 25


class Part(NamedTuple):
    """The deals from `first` up to `last`, which `agent` plays against `opponent` in `config`.

    If `reference` is true, the agent is one of the suite's own, and not one of the user's.
    """

    config: str
    agent: str
    reference: bool
    opponent: str
    first: int
    last: int

    @property
    def agents(self) -> list[str]:
        """Those of the user's agents that play."""
        if self.is_cross_play:
            return [self.agent, self.opponent.removeprefix(RIVAL)]
        return [] if self.reference else [self.agent]

    @property
    def is_cross_play(self) -> bool:
        """Whether two of the user's agents meet."""
        return self.opponent.startswith(RIVAL)


class Forfeit(BaseModel):
    """A forfeit on the deal `seed`. Its `game` is the rotation, or for regret the hiding place."""

    seed: int
    game: int
    kind: Annotated[str, Field(pattern=f"^({'|'.join(FAULTS)})$")]
    message: str


class PartResult(BaseModel):
    """A line of parts.jsonl.

    Attributes:
        per_deal: The agent's "score" on each deal, or the arrays of its regret or exploitability.
        moves: The agent's own moves, over which it took that many `seconds`.
        tallies: By language model, what it was asked. None in a part from release 0.2.0 or older.
    """

    part: Part
    per_deal: dict[str, list[Any]]
    games: int
    moves: int
    seconds: float
    forfeits: list[Forfeit]
    tallies: dict[str, Tally] | None = None

    @model_validator(mode="after")
    def _has_numbers_for_each_deal(self) -> Self:
        deals = self.part.last - self.part.first
        for values in self.per_deal.values():
            if len(values) != deals or np.array(values).dtype.kind not in "bif":
                raise ValueError("a deal lacks its numbers")
        is_a_match = self.part.opponent not in (REGRET, EXPLOITABILITY)
        if not self.per_deal or is_a_match != ("score" in self.per_deal):
            raise ValueError("the figures are missing")
        return self


def parts_of(
    name: str,
    config: SuiteConfig,
    agents: Sequence[str],
    deals: int,
    cross_play: bool,
    exploitability: bool,
) -> Iterator[Part]:
    """Yield all parts that `agents` and the suite's own players have in the config `name`.

    They come deal by deal, so that a player that solves a deal can keep it for the next pairing.
    """
    game = config.game
    without_opponent = [] if game.competitive else [ALONE]
    if game.regret:
        without_opponent.append(REGRET)
    if exploitability and game.spec.exploitability(game):
        without_opponent.append(EXPLOITABILITY)
    everything = [*config.opponents, *without_opponent] if game.competitive else without_opponent

    of_suite = list(itertools.product(config.opponents, without_opponent))
    of_agents = list(itertools.product(agents, everything))
    if config.has_control:
        of_suite += [(CONTROL, opponent) for opponent in everything]
    if game.competitive:
        of_suite += _among_opponents(config)
    if game.competitive and cross_play:
        # At a table of two, one pairing gives the scores of both.
        pairs = itertools.combinations if game.players == 2 else itertools.permutations
        of_agents += [(agent, RIVAL + other) for agent, other in pairs(agents, 2)]

    for first in range(0, deals, _DEALS_PER_PART):
        last = min(first + _DEALS_PER_PART, deals)
        yield from (Part(name, agent, True, other, first, last) for agent, other in of_suite)
        yield from (Part(name, agent, False, other, first, last) for agent, other in of_agents)


def _among_opponents(config: SuiteConfig) -> list[tuple[str, str]]:
    """The pairings that rate the suite's opponents, and that set the normalised scale."""
    if config.unrated:
        pairings = list(itertools.product(config.opponents, config.rated))
    else:
        pairings = [(stronger, weaker) for weaker, stronger in itertools.pairwise(config.opponents)]
        pairings += itertools.product(config.scale, config.rated)
    return [(agent, other) for agent, other in dict.fromkeys(pairings) if agent != other]
