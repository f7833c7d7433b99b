"""A benchmark as small parts, each of which any worker plays to the same result."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field, model_validator

from ...encoding import load_game
from ..agent_runner import Made
from ..guard import AgentProcess, GuardedTeam, ProcessLostError
from ..matches import against_copies, play_block, rotations_of, team_of, team_seed
from ..referee import FAULTS, Fault
from . import suite

ALONE, REGRET = "(alone)", "(regret)"  # in place of an opponent

# One per worker, kept between parts because starting it takes longer than most of them.
_PROCESS = AgentProcess()


class Part(NamedTuple):
    """Deals `first` to `last` - 1 of one pairing. A `reference` agent is one of the suite's own."""

    config: str
    agent: str
    reference: bool
    opponent: str
    first: int
    last: int


class Forfeit(BaseModel):
    seed: int
    game: int  # the rotation, or the hiding place
    kind: str = Field(pattern=f"^({'|'.join(FAULTS)})$")
    message: str


class PartResult(BaseModel):
    """`per_deal` holds the agent's `score`, or the arrays of its regret."""

    part: Part
    per_deal: dict[str, list[Any]]
    games: int
    moves: int
    seconds: float
    forfeits: list[Forfeit]

    @model_validator(mode="after")
    def _has_numbers_for_each_deal(self) -> Self:
        deals = self.part.last - self.part.first
        arrays = [np.array(values) for values in self.per_deal.values()]
        if not arrays or any(len(a) != deals or a.dtype.kind not in "bif" for a in arrays):
            raise ValueError("a deal lacks its numbers")
        if (self.part.opponent != REGRET) != ("score" in self.per_deal):
            raise ValueError("the score is missing")
        return self


def parts_of(config: str, agents: list[str], deals: int) -> Iterator[Part]:
    """What `agents` play in a config, and what the suite's opponents play among neighbours."""
    game, opponents = load_game(config), suite.OPPONENTS[config]
    solitary = ([] if game.competitive else [ALONE]) + ([REGRET] if game.regret else [])
    pairings = [(name, True, task) for name in opponents for task in solitary]
    if game.competitive:
        pairings += [(high, True, low) for low, high in itertools.pairwise(opponents)]
    tasks = [*opponents, *solitary] if game.competitive else solitary
    pairings += [(name, False, task) for name in agents for task in tasks]
    for (agent, shipped, task), first in itertools.product(pairings, range(0, deals, suite.PART)):
        yield Part(config, agent, shipped, task, first, min(first + suite.PART, deals))


def try_agent(agents: Mapping[str, Any], name_and_config: tuple[str, str]) -> Made | Fault:
    """Whether the agent can be made for the config."""
    agent, game = agents[name_and_config[0]], load_game(name_and_config[1])
    try:
        return GuardedTeam(_PROCESS, 0, agent, game, 0, 0, blame_crashes=False).made
    except ProcessLostError:
        return GuardedTeam(_PROCESS, 0, agent, game, 0, 0, blame_crashes=True).made


def play_part(agents: Mapping[str, Any], time_limit: float, part: Part) -> PartResult:
    # Something else may have killed the agent's process, so only a second death is its fault.
    try:
        return _play(part, agents, time_limit, blame_crashes=False)
    except ProcessLostError:
        return _play(part, agents, time_limit, blame_crashes=True)


def stop_agent_process() -> None:
    _PROCESS.stop()


def _play(
    part: Part, agents: Mapping[str, Any], time_limit: float, blame_crashes: bool
) -> PartResult:
    game, seeds = load_game(part.config), suite.suite_seeds(part.last)[part.first :]

    def team(index: int, own: bool) -> Any:
        seed = team_seed(seeds, index)
        if part.reference or not own:
            return team_of(part.agent if own else part.opponent, game, seed)
        agent = agents[part.agent]
        return GuardedTeam(_PROCESS, index, agent, game, seed, time_limit, blame_crashes)

    if part.opponent == REGRET:
        asked = game.regret.ask_everywhere(game, team(0, True), part.agent, seeds)
        return _result(part, asked.per_deal(), asked.noes.size, asked.moves, asked.seconds, asked)
    owned = against_copies(game, True, False)
    names = [part.agent if own else part.opponent for own in owned]
    teams = [team(index, own) for index, own in enumerate(owned)]
    played = play_block(game, teams, names, seeds, rotations_of(game))
    scores, games = {"score": played.scores(game)[:, 0]}, played.returns[..., 0].size
    moves, seconds = played.moves[owned].sum(), played.seconds[owned].sum()
    return _result(part, scores, games, moves, seconds, played)


def _result(
    part: Part, per_deal: dict[str, Any], games: int, moves: int, seconds: float, played: Any
) -> PartResult:
    return PartResult(
        part=part,
        per_deal={key: values.tolist() for key, values in per_deal.items()},
        games=games,
        moves=int(moves),
        seconds=float(seconds),
        forfeits=[
            Forfeit(seed=seed, game=number, kind=fault.kind, message=fault.message)
            for (seed, number), fault in played.faults.items()
        ],
    )
