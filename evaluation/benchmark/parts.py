"""A benchmark as small parts, each of which any worker plays to the same result."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field, model_validator

from ...agents import make_team
from ...agents.remote import AgentProcess, ProcessLostError, RemoteTeam
from ...agents.team import FAULTS, Fault
from ..matches import against_copies, play_block, rotations_of, team_seed
from .suite import PART, Venue, suite_seeds

# In place of an opponent. The last comes before the name of another agent of the run.
ALONE, REGRET, EXPLOITABILITY, RIVAL = "(alone)", "(regret)", "(exploitability)", "(agent) "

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
    """`per_deal` holds the agent's `score`, or the arrays of its regret or exploitability."""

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
        if (self.part.opponent in (REGRET, EXPLOITABILITY)) == ("score" in self.per_deal):
            raise ValueError("the score is missing")
        return self


class Extras(NamedTuple):
    """What can be left out without changing any other figure."""

    cross_play: bool = False
    exploitability: bool = False


def parts_of(
    config: str, venue: Venue, agents: Sequence[str], deals: int, extras: Extras
) -> Iterator[Part]:
    """Deal by deal, so that an opponent that solves a deal can keep it for the next pairing."""
    game, opponents = venue.game, venue.field.opponents
    solitary = ([] if game.competitive else [ALONE]) + ([REGRET] if game.regret else [])
    solitary += [EXPLOITABILITY] if extras.exploitability and game.spec.exploitability(game) else []
    pairings = [(name, True, task) for name in opponents for task in solitary]
    tasks = [*opponents, *solitary] if game.competitive else solitary
    if game.competitive:
        pairings += [(name, True, other) for name, other in _among_opponents(venue)]
    pairings += [(name, False, task) for name in agents for task in tasks]
    if game.competitive and extras.cross_play:
        pairs = itertools.combinations if game.players == 2 else itertools.permutations
        pairings += [(name, False, RIVAL + other) for name, other in pairs(agents, 2)]
    for first, (agent, shipped, task) in itertools.product(range(0, deals, PART), pairings):
        yield Part(config, agent, shipped, task, first, min(first + PART, deals))


def _among_opponents(venue: Venue) -> list[tuple[str, str]]:
    """The games that rate the suite's own players, and those that set the normalised scale."""
    opponents, rated, _ = venue.field
    ladder = [(high, low) for low, high in itertools.pairwise(opponents) if rated == opponents]
    measured = venue.ends if rated == opponents else opponents
    others = [(name, other) for name in measured for other in rated if name != other]
    return list(dict.fromkeys(ladder + others))


def try_agent(
    agents: Mapping[str, Any], venues: Mapping[str, Venue], name_and_config: tuple[str, str]
) -> list[str] | Fault:
    """The warnings that making the agent for the config draws, or why it cannot be made."""
    agent, game = agents[name_and_config[0]], venues[name_and_config[1]].game
    try:
        team = RemoteTeam(_PROCESS, agent, game, 0, 0)
    except ProcessLostError:
        team = RemoteTeam(_PROCESS, agent, game, 0, 0, blame_crashes=True)
    return team.failure or team.warnings


def play_part(
    by_config: Mapping[str, Mapping[str, Any]], time_limit: float, task: tuple[Part, Venue]
) -> PartResult:
    agents = by_config[task[0].config]
    # Something else may have killed the agent's process, so only a second death is its fault.
    try:
        return _play(*task, agents, time_limit, blame_crashes=False)
    except ProcessLostError:
        return _play(*task, agents, time_limit, blame_crashes=True)


def stop_agent_process() -> None:
    _PROCESS.stop()


def _play(
    part: Part, venue: Venue, agents: Mapping[str, Any], time_limit: float, blame_crashes: bool
) -> PartResult:
    game, seeds = venue.game, suite_seeds(part.last, venue.version)[part.first :]

    def team(index: int, own: bool) -> Any:
        seed, name = team_seed(seeds, index), part.agent if own else part.opponent
        if part.reference or not (own or name.startswith(RIVAL)):
            return make_team(name, game, seed)
        agent = agents[name if own else name.removeprefix(RIVAL)]
        return RemoteTeam(_PROCESS, agent, game, seed, time_limit, blame_crashes)

    if part.opponent == EXPLOITABILITY:
        module: Any = game.spec.exploitability(game)
        return _result(part, module.measure(game, team(0, True), part.agent, seeds), 0, 0, 0, {})
    if part.opponent == REGRET:
        asked = game.regret.ask_everywhere(game, team(0, True), part.agent, seeds)
        counts = asked.noes.size, asked.moves, asked.seconds
        return _result(part, asked.per_deal(), *counts, asked.faults)
    owned = against_copies(game, True, False)
    names = [part.agent if own else part.opponent for own in owned]
    teams = [team(index, own) for index, own in enumerate(owned)]
    played = play_block(game, teams, names, seeds, rotations_of(game))
    scores, games = {"score": played.scores(game)[:, 0]}, played.returns[..., 0].size
    moves, seconds = played.moves[owned].sum(), played.seconds[owned].sum()
    return _result(part, scores, games, moves, seconds, played.faults)


def _result(
    part: Part, per_deal: dict[str, Any], games: int, moves: int, seconds: float, faults: Any
) -> PartResult:
    return PartResult(
        part=part,
        per_deal={key: values.tolist() for key, values in per_deal.items()},
        games=games,
        moves=int(moves),
        seconds=float(seconds),
        forfeits=[
            Forfeit(seed=seed, game=number, kind=fault.kind, message=fault.message)
            for (seed, number), fault in faults.items()
        ],
    )
