"""Playing one part of a benchmark. Any worker plays it to the same result."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from ...agents import AgentLike, Team, make_team
from ...agents.remote import AgentProcess, ProcessLostError, RemoteTeam
from ...agents.team import Fault
from ...encoding import Game
from ..matches import against_copies, play_block, rotations_of, team_seed
from ..measures import PerDeal
from .parts import EXPLOITABILITY, REGRET, RIVAL, Forfeit, Part, PartResult
from .suite import SuiteConfig, suite_seeds

# The user's agents think in here. Each worker keeps its own, as it takes longer to start than
# most parts take to play.
_PROCESS = AgentProcess()

Result = TypeVar("Result")


class Task(NamedTuple):
    """A `part` with all that it takes to play it. `agents` are the user's, by name."""

    part: Part
    config: SuiteConfig
    agents: Mapping[str, AgentLike]
    time_limit: float


def stop_agent_process() -> None:
    """End the process in which this process has let the user's agents think."""
    _PROCESS.stop()


def try_agent(agent_and_game: tuple[AgentLike, Game]) -> list[str] | Fault:
    """Return the warnings that making the agent for the game draws, or why it cannot be made."""
    team = _with_second_chance(lambda blame: RemoteTeam(_PROCESS, *agent_and_game, 0, 0, blame))
    return team.failure or team.warnings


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

    def team(place: int, name: str, is_users: bool) -> Team:
        seed = team_seed(seeds, place)
        if is_users:
            agent = task.agents[name.removeprefix(RIVAL)]
            return RemoteTeam(_PROCESS, agent, game, seed, task.time_limit, blame_crashes)
        return make_team(name, game, seed)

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
