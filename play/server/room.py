"""A game on a server: each move is stored before anyone hears of it, and agents move unasked."""

import asyncio
import contextlib
import functools
import logging
import math
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from ...encoding import Move
from ...encoding.words import SAY, Action
from ...errors import explain
from ..live_game import LiveGame
from ..opponents import SeatedAgent
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..storage.damage import StorageError
from ..storage.database import Database
from ..storage.stored_games import (
    Decision,
    StoredGame,
    add_failure,
    add_move,
    read_actions,
    read_failure,
)

# An agent's secret move is made known only on a beat, so its speed says nothing about it.
SECRET_BEAT_SECONDS = 0.1
_RETRY_SECONDS = 2.0
_QUICK_TURN_SECONDS = 0.2

_log = logging.getLogger(__name__)
_judges = ThreadPoolExecutor(256)  # so that a slow judge holds up only its own games


class Patience(NamedTuple):
    """How often, and for how long at a time, an agent is asked for a move before its game ends."""

    tries: int
    seconds: float


class Room:
    """Without `patience`, an agent that fails is asked again for as long as someone waits."""

    def __init__(
        self,
        database: Database,
        stored: StoredGame,
        playable: PlayableConfig,
        agent_seconds: float = 0,
        patience: Patience | None = None,
    ) -> None:
        self.stored, self.playable = stored, playable
        self.touched_at = time.monotonic()
        self.is_outdated = False  # the database has moved on without this object
        self._database, self._agent_seconds = database, agent_seconds
        people = [number for number, seat in enumerate(stored.seats) if seat.agent is None]
        actions = read_actions(database, stored.id)
        self.live = LiveGame(playable.host, stored.seed, people, actions, database.rulings)
        self._seated_agents = {
            number: SeatedAgent(
                playable.opponents[seat.agent],
                stored.seed,
                number,
                functools.partial(self.live.past_observations, number),
            )
            for number, seat in enumerate(stored.seats)
            if seat.agent is not None
        }
        self._writing = asyncio.Lock()
        self._news = asyncio.Event()
        self._agents: asyncio.Task[None] | None = None
        self._failed_at: float | None = None
        self._patience = patience
        self._is_given_up = read_failure(database, stored.id) is not None

    @property
    def is_over(self) -> bool:
        return self.live.to_move is None or self._is_given_up

    async def submit(self, seat: int, step: int, move: Move, seconds: float | None) -> None:
        """Play a person's move in the position after `step` moves. A repeat changes nothing."""
        async with self._writing:
            if step != self.live.step:
                if self.live.was_played(seat, step, move):
                    return
                raise RefusalError(409, "stale", f"the game is at step {self.live.step}")
            await self._commit(seat, Decision(await self._action_for(seat, move), seconds))
        self.wake_agents()

    async def _action_for(self, seat: int, move: Move) -> Action:
        if move.get("move") != SAY:
            return self.live.action_for(seat, move)
        return await asyncio.wrap_future(_judges.submit(self.live.action_for, seat, move))

    async def wait_for_news(self, step: int, seconds: float) -> None:
        """Return once more than `step` moves are played, someone joins, or time is up."""
        if step == self.live.step and not self.is_over:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._news.wait()

    async def wait_for_agents(self) -> None:
        """A moment for a quick agent to end its turn, so that one answer holds all its moves."""
        if self._agents and not self._agents.done():
            await asyncio.wait([self._agents], timeout=_QUICK_TURN_SECONDS)

    def differs_from(self, empty: int | None, agent_failed: bool | None) -> bool:
        """Whether a page that knows this much has missed news other than a move."""
        now_empty = sum(seat.is_empty for seat in self.stored.seats)
        has_failed = self._failed_at is not None
        return empty not in (None, now_empty) or agent_failed not in (None, has_failed)

    def announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def wake_agents(self) -> None:
        resting = self._failed_at and time.monotonic() - self._failed_at < _RETRY_SECONDS
        idle = self._agents is None or self._agents.done()
        if idle and not (resting or self._is_given_up) and self.live.to_move in self._seated_agents:
            self._agents = asyncio.create_task(self._run_agents())

    def report(self, seat: int, after: int | None) -> dict[str, Any]:
        """All that a seat is sent. With `after`, later moves come with their views."""
        live = self.live
        shows_facts = self.stored.show_facts and seat == live.to_move
        observation = live.position.observe(seat)["observation"]
        return {
            "step": live.step,
            "view": live.views[seat],
            "legal": live.legal_moves(seat),
            "facts": live.host.facts(observation) if shows_facts else None,
            "cautions": live.host.cautions(live.views[seat]) if seat == live.to_move else {},
            "events": live.events(seat) if after is None else live.events_after(seat, after),
            "seats": self._seats(seat),
            "agent_failed": self._failed_at is not None,
            "given_up": self._is_given_up,
        }

    def _seats(self, viewer: int) -> list[dict[str, Any]]:
        # Whoever opened the game has a token but no invitation, and alone may invite.
        invites = self.stored.seats[viewer].invitation is None
        return [
            seat.shown() | {"invitation": seat.invitation if invites and seat.is_empty else None}
            for seat in self.stored.seats
        ]

    async def _commit(self, seat: int, decision: Decision) -> None:
        stored = add_move(self._database, self.stored.id, self.live.step, seat, decision)
        try:
            await asyncio.wrap_future(stored)
        except sqlite3.IntegrityError:
            self.is_outdated = True
            raise RefusalError(409, "stale", "the stored game has changed") from None
        self.live.play(decision.action)
        self._failed_at = None
        self.announce()

    async def _run_agents(self) -> None:
        try:
            while (seat := self.live.to_move) is not None and seat in self._seated_agents:
                if (decision := await self._patient_decision(seat)) is None:
                    return
                async with self._writing:
                    await self._commit(seat, decision)
        except (Exception, SystemExit) as error:
            # The error may name the agent, so it goes to the log and never to a seat.
            trace = not isinstance(error, StorageError)
            _log.error("no agent's move in game %s: %s", self.stored.id, error, exc_info=trace)
            self._failed_at = time.monotonic()
            self.announce()

    async def _patient_decision(self, seat: int) -> Decision | None:
        """None once the agent has been given up."""
        if self._patience is None:
            return await self._decision(seat)
        tries, seconds = self._patience
        for tried in range(1, tries + 1):
            try:
                async with asyncio.timeout(seconds + self._agent_seconds) as limit:
                    return await self._decision(seat)
            except (Exception, SystemExit) as error:
                cause = f"no move within {seconds:g} s" if limit.expired() else explain(error)
                _log.error("no agent's move in game %s: %s", self.stored.id, cause, exc_info=True)
            if limit.expired() or tried == tries:
                break
            self._failed_at = time.monotonic()
            self.announce()
            await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.wrap_future(add_failure(self._database, self.stored.id, cause))
        self._failed_at, self._is_given_up = time.monotonic(), True
        self.announce()
        return None

    async def _decision(self, seat: int) -> Decision:
        seated, position, started = self._seated_agents[seat], self.live.position, time.monotonic()
        if seated.opponent.is_instant:
            decision = self.live.agents_decision(seated, seat)
        else:
            decision = await asyncio.get_running_loop().run_in_executor(
                seated.opponent.threads, self.live.agents_decision, seated, seat
            )
        kind = position.describe(decision.action)["move"]
        spent = time.monotonic() - started
        due = max(spent, self._agent_seconds)
        if kind in self.live.game.secret_moves:
            due = math.ceil(due / SECRET_BEAT_SECONDS) * SECRET_BEAT_SECONDS
        await asyncio.sleep(due - spent)
        return decision
