"""Agents as a server runs them: each on threads of its own, and repeatably after a restart."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ..agents import BatchAgent, make_agent
from ..agents.agent import has_memory, reseed, samples_moves
from ..agents.learned import LearnedAgent
from ..encoding import Game, Observation, Position
from ..rules.chance import AGENT, stream
from .storage.stored_games import Decision

THREADS_PER_AGENT = 32


class Opponent:
    """One agent for one config. Making it plays a move, so that no person waits for a compiler.

    Its threads are its own: however slow it is, other agents and people go on.
    """

    def __init__(self, agent: Any, game: Game, description: str = "") -> None:
        self.game, self.description = game, description
        self.threads = ThreadPoolExecutor(THREADS_PER_AGENT)
        self._agent = agent
        first = self.make(stream(0, AGENT, 0))  # `stream` is compiled code too
        self.has_memory, self.samples_moves = has_memory(first), samples_moves(first)
        # Handing it to a thread would take longer than its move does.
        self.is_instant = type(first) is LearnedAgent and not game.takes_words
        position = Position(game, 0)
        decision = _decide(first, game, {**position.observe(position.to_move or 0), "moves": []})
        position.play(decision.action)
        self._idle = [first]

    def make(self, seed: int) -> Any:
        return make_agent(self._agent, self.game, seed)

    def decide(self, observation: Observation, seed: int) -> Decision:
        """For an agent without memory: any idle copy will do."""
        try:
            agent = self._idle.pop()
        except IndexError:
            agent = self.make(seed)
        reseed(agent, seed)
        decision = _decide(agent, self.game, observation)
        self._idle.append(agent)
        return decision


class SeatedAgent:
    """An opponent in one seat of one game. Its random choices depend only on the deal and the step.

    `past` gives the seat's earlier observations, which an agent with memory is shown again when
    a game is resumed.
    """

    def __init__(
        self, opponent: Opponent, seed: int, seat: int, past: Callable[[], Iterable[Observation]]
    ) -> None:
        self.opponent = opponent
        self._seed, self._seat, self._past = seed, seat, past
        self._agent: Any = None

    def decide(self, observation: Observation, step: int) -> Decision:
        if not self.opponent.has_memory:
            return self.opponent.decide(observation, stream(self._seed, AGENT, step))
        # One that fails is not kept: its memory may be half updated.
        agent, self._agent = self._agent or self._caught_up(), None
        decision = _decide(agent, self.opponent.game, observation)
        self._agent = agent
        return decision

    def _caught_up(self) -> Any:
        seed = stream(self._seed, AGENT, -1 - self._seat)
        agent = self.opponent.make(seed)
        reseed(agent, seed)
        for observation in self._past():
            agent.act(_shown_to(agent, observation))
        return agent


def _shown_to(agent: Any, observation: Observation) -> Observation:
    wanted = {"moves": getattr(agent, "sees_moves", False), "view": getattr(agent, "speaks", False)}
    return {key: value for key, value in observation.items() if wanted.get(key, True)}


def _decide(agent: Any, game: Game, observation: Observation) -> Decision:
    may_speak, observation = "view" in observation, _shown_to(agent, observation)
    # The inherited `probabilities` would choose a move too: a second search, with its own result.
    only_acts = getattr(type(agent), "probabilities", None) is BatchAgent.probabilities
    shares, started = None, time.perf_counter()
    if type(agent) is LearnedAgent:  # a subclass may act in its own way
        action, shares = agent.act_with_probabilities(observation)
    else:
        if hasattr(agent, "probabilities") and not only_acts:
            shares = np.asarray(agent.probabilities(observation), np.float64)
        started = time.perf_counter()
        action = agent.act(observation)
    seconds, probabilities = time.perf_counter() - started, None
    if shares is not None:
        likely = np.flatnonzero((shares > 0) & (observation["action_mask"] != 0)).tolist()
        probabilities = {each: float(f"{shares[each]:.6g}") for each in likely}
    if may_speak and isinstance(action, str):
        return Decision(action, seconds)
    action = game.action_number(action)
    return Decision(action, seconds, {action: 1.0} if only_acts else probabilities)
