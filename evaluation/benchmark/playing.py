"""Playing one part of a benchmark. Any worker plays it to the same result."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from ...agents import AgentLike, Team, make_team
from ...agents.remote import AgentProcess, ProcessLostError, RemoteTeam
from ...agents.team import Fault, Traits
from ...encoding import Game
from ...language_models.tally import Tally
from ..matches import against_copies, play_block, rotations_of, team_seed
from ..measures import PerDeal
from ..pinning.pins import PinnedAgent, Pins
from .parts import EXPLOITABILITY, REGRET, RIVAL, Forfeit, Part, PartResult
from .suite import SuiteConfig, suite_seeds

# The user's agents think in here. Each worker keeps its own, as it takes longer to start than
# most parts take to play.
_PROCESS = AgentProcess()

Result = TypeVar("Result")


class Task(NamedTuple):
    """A `part` with all that it takes to play it. `agents` are the user's in it, by name."""

    part: Part
    config: SuiteConfig
    agents: Mapping[str, PinnedAgent]


class Tryout(NamedTuple):
    """An agent that could be made: the `warnings` that this drew, and its `traits`."""

    warnings: list[str]
    traits: Traits


def stop_agent_process() -> None:
    """End the process in which this process has let the user's agents think."""
    _PROCESS.stop()


def try_agent(agent_and_game: tuple[AgentLike, Game]) -> Tryout | Fault:
    """Return what making the agent for the game shows, or why it cannot be made."""
    team = _with_second_chance(lambda blame: RemoteTeam(_PROCESS, *agent_and_game, 0, 0, blame))
    return team.failure or Tryout(team.warnings, team.traits)


def pin_play(earlier: Pins, agent: PinnedAgent) -> PinnedAgent:
    """Return `agent` after its trial games, in which the `earlier` pins are expected."""
    agent.try_out(_PROCESS, earlier)
    return agent


def play_part(task: Task) -> PartResult:
    """Return the result of the part in `task`."""
    return _with_second_chance(lambda blame: _play(task, blame))


def _with_second_chance(attempt: Callable[[bool], Result]) -> Result:
    """Something else may have killed the agent's process, so only a second death is its fault."""
    try:
        return attempt(False)
    except ProcessLostError:
        return attempt(True)


def _play(task: Task, blame_crashes: bool) -> PartResult:
    part = task.part
    game = task.config.game
    seeds = suite_seeds(part.last, task.config.version)[part.first :]
    users_teams: list[tuple[str, Team]] = []

    def team(place: int, name: str, is_users: bool) -> Team:
        seed = team_seed(seeds, place)
        if is_users:
            name = name.removeprefix(RIVAL)
            remote = task.agents[name].checked_team(_PROCESS, seed, blame_crashes)
            users_teams.append((name, remote))
            return remote
        return make_team(name, game, seed)

    result = _play_with(team, part, game, seeds)
    result.tallies = {}
    for name, users_team in users_teams:
        if users_team.traits.is_language_model:
            result.tallies.setdefault(name, Tally()).merge(users_team.tally())
    return result


def _play_with(
    team: Callable[[int, str, bool], Team], part: Part, game: Game, seeds: np.ndarray
) -> PartResult:
    agent = team(0, part.agent, not part.reference)
    if part.opponent == EXPLOITABILITY:
        per_deal = game.spec.exploitability(game).measure(game, agent, part.agent, seeds)
        return _result(part, per_deal, {}, games=0, moves=0, seconds=0)
    if part.opponent == REGRET:
        asked = game.regret.ask_everywhere(game, agent, part.agent, seeds)
        return _result(
            part, asked.per_deal(), asked.faults, asked.noes.size, asked.moves, asked.seconds
        )

    names = against_copies(game, part.agent, part.opponent)
    is_users = against_copies(game, not part.reference, part.is_cross_play)
    others = [team(place, names[place], is_users[place]) for place in range(1, game.players)]
    played = play_block(game, [agent, *others], names, seeds, rotations_of(game))
    is_agent = against_copies(game, True, False)
    moves = played.moves[is_agent].sum()
    seconds = played.seconds[is_agent].sum()
    per_deal = {"score": played.scores(game)[:, 0]}
    return _result(part, per_deal, played.faults, played.games, moves, seconds)


def _result(
    part: Part,
    per_deal: PerDeal,
    faults: Mapping[tuple[int, int], Fault],
    games: int,
    moves: int,
    seconds: float,
) -> PartResult:
    return PartResult(
        part=part,
        per_deal={key: values.tolist() for key, values in per_deal.items()},
        games=games,
        moves=moves,
        seconds=seconds,
        forfeits=[
            Forfeit(seed=seed, game=game, **fault._asdict())
            for (seed, game), fault in faults.items()
        ],
    )
