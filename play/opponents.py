"""Agents as a server runs them: on threads of their own, and repeatably after a restart."""

import itertools
import time
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..agents import AgentLike, Team, make_team
from ..agents.learned import LearnedAgent, ScoringPolicy
from ..agents.remote import AgentProcess, ProcessLostError, RemoteTeam
from ..agents.team import states_policy
from ..encoding import Game, Observation, Position
from ..evaluation.pinning.pins import PinnedAgent
from ..language_models.tally import Tally
from ..rules.chance import AGENT, stream
from .storage.stored_games import Decision

THREADS_PER_AGENT = 32
PROCESSES_PER_AGENT = 8  # They start one by one, as the agent gets busier.


class Opponent:
    """One agent for one config. Making it plays a move, so that no person waits for a compiler.

    Args:
        agent: Anything that `make_agent` takes.
        game: The game that it plays.
        description: What the lobby says about it.
        time_limit: If given, the agent thinks in processes of its own, for at most so many seconds
            a move. One that crashes or hangs then fails in that game alone.

    Attributes:
        threads: Its own threads: however slow it is, other agents and people go on.
        traits: What the agent can do.
        served: The server's name for its language model, if it has one. Another is refused.
        pinned: If it is set, each copy that is made in a process must still be this agent.
        is_instant: Whether it moves in less time than it takes to hand the work to a thread.
    """

    def __init__(
        self, agent: AgentLike, game: Game, description: str = "", time_limit: float | None = None
    ) -> None:
        self.game = game
        self.description = description
        self.threads = ThreadPoolExecutor(THREADS_PER_AGENT)
        self._agent = agent
        self.time_limit = time_limit
        self.pinned: PinnedAgent | None = None
        self._processes = [AgentProcess() for _ in range(PROCESSES_PER_AGENT)]
        self._ready_processes = self._processes[:1]
        self._spare_processes = iter(self._processes[1:])
        self._turns = itertools.count()

        team = self.new_team(stream(0, AGENT, 0))  # `stream` is compiled code too.
        if isinstance(team, RemoteTeam):
            for message in team.warnings:
                warnings.warn(message, stacklevel=1)
        self._play_first_move(team)
        self.traits = team.traits
        self.served = team.tally().served
        self.is_instant = time_limit is None and _is_instant(team) and not game.takes_words
        self._idle_teams = [team]

    def new_team(self, seed: int) -> Team:
        """Return the agent, made anew from `seed`."""
        if self.time_limit is None:
            return make_team(self._agent, self.game, seed)
        if self.pinned:
            return self.pinned.checked_team(self._next_process(), seed, blame_crashes=False)
        return RemoteTeam(self._next_process(), self._agent, self.game, seed, self.time_limit)

    def prepare_spare_process(self) -> None:
        """Start one more process, if the agent has any, so that no move has to wait for that."""
        process = next(self._spare_processes, None)
        if process and self.time_limit:
            self._play_first_move(RemoteTeam(process, self._agent, self.game, 0, self.time_limit))
            self._ready_processes.append(process)

    def decide(self, observation: Observation, seed: int) -> Decision:
        """Return the decision of an agent without a memory, of which any idle copy will do."""
        try:
            team = self._idle_teams.pop()
        except IndexError:
            team = self.new_team(seed)
        decision = team.call(_decide, self.game, observation, seed)
        if self.served:  # A new copy would accept whichever model answers it first.
            Tally(served=self.served).add(served=team.tally().served)
        self._idle_teams.append(team)
        return decision

    def close(self) -> None:
        """Stop the agent's processes. They also end with this process."""
        self._spare_processes = iter([])
        for process in self._processes:
            process.stop()

    def _play_first_move(self, team: Team) -> None:
        position = Position(self.game, 0)
        observation = {**position.observe(position.to_move or 0), "moves": []}
        position.play(team.call(_decide, self.game, observation).action)

    def _next_process(self) -> AgentProcess:
        """Return the process for a new team. The idle ones take turns.

        When they run short, another starts in the background. Only if none is idle does a move
        have to wait for a start.
        """
        idle = [process for process in self._ready_processes if not process.is_busy]
        if len(idle) < min(2, len(self._ready_processes)):
            self.threads.submit(self.prepare_spare_process)
        if not idle:
            return min(self._processes, key=lambda process: process.is_busy)
        return idle[next(self._turns) % len(idle)]


class SeatedAgent:
    """An opponent in one seat of one game. Its random choices depend only on the deal and the step.

    Args:
        opponent: The opponent.
        seed: The game's seed.
        seat: The opponent's seat.
        past: Gives the seat's earlier observations. An agent with a memory is shown them again
            when a game is resumed, or its process has died.
    """

    def __init__(
        self, opponent: Opponent, seed: int, seat: int, past: Callable[[], Iterable[Observation]]
    ) -> None:
        self.opponent = opponent
        self._seed = seed
        self._seat = seat
        self._past = past
        self._team: Team | None = None

    def decide(self, observation: Observation, step: int) -> Decision:
        """Return the agent's decision on `observation`, which is that of the game's move `step`.

        Whatever goes wrong in the agent raises an error. Something else may have killed its
        process, so that is the agent's failure only if it happens twice.
        """
        try:
            return self._decide(observation, step)
        except ProcessLostError:
            return self._decide(observation, step)

    def _decide(self, observation: Observation, step: int) -> Decision:
        if not self.opponent.traits.has_memory:
            return self.opponent.decide(observation, stream(self._seed, AGENT, step))
        seed = stream(self._seed, AGENT, -1 - self._seat)
        # A team that fails is not kept, since its memory may be half updated.
        team = self._team or self.opponent.new_team(seed)
        is_new = team is not self._team
        self._team = None
        with team.undisturbed() as has_forgotten:
            if is_new or has_forgotten:
                team.call(Team.reset, seed)
                for earlier in self._past():
                    team.call(_recall, earlier)
            decision = team.call(_decide, self.opponent.game, observation)
        self._team = team
        return decision


def _is_instant(team: Team) -> bool:
    return type(team.lead) is LearnedAgent and isinstance(team.lead.policy, ScoringPolicy)


def _shown_to(team: Team, observation: Observation) -> Observation:
    wanted = {"moves": team.traits.sees_moves, "view": team.traits.speaks}
    return {key: value for key, value in observation.items() if wanted.get(key, True)}


def _recall(team: Team, observation: Observation) -> None:
    team.lead.act(_shown_to(team, observation))


def _decide(team: Team, game: Game, observation: Observation, seed: int | None = None) -> Decision:
    """This runs where the agent lives. With a `seed`, the agent is first reset."""
    if seed is not None:
        team.reset(seed)
    agent = team.lead
    shown = _shown_to(team, observation)
    stated = None
    started = time.perf_counter()
    if type(agent) is LearnedAgent:  # A subclass may act in its own way.
        action, stated = agent.act_with_probabilities(shown)
    else:
        if states_policy(agent):
            stated = np.asarray(agent.probabilities(shown), np.float64)
            started = time.perf_counter()
        action = agent.act(shown)
    seconds = time.perf_counter() - started

    if isinstance(action, str) and "view" in observation:
        return Decision(action, seconds)
    action = game.action_number(action)
    if stated is None:
        # The `probabilities` that all shipped agents inherit would only choose a move again.
        return Decision(action, seconds, {action: 1.0} if hasattr(agent, "probabilities") else None)
    likely = np.flatnonzero((stated > 0) & (observation["action_mask"] != 0)).tolist()
    return Decision(action, seconds, {number: float(f"{stated[number]:.6g}") for number in likely})
