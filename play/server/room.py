"""A game on a server: each move is stored before anyone hears of it, and agents move unasked."""

import asyncio
import contextlib
import logging
import math
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

from ...agents.remote import FaultError, ProcessLostError, is_outage
from ...agents.team import Fault
from ...encoding import Move
from ...encoding.words import SAY
from ...errors import LogikatoError, explain
from .. import JsonObject
from ..live_game import LiveGame
from ..opponents import Opponent
from ..playable import PlayableConfig
from ..refusal import RefusalError
from ..storage.damage import StorageError
from ..storage.database import Database
from ..storage.stored_games import (
    RESIGN,
    Decision,
    StoredGame,
    add_failure,
    add_move,
    read_actions,
    read_failure,
)
from .pace import Pace

# An agent's secret move takes a whole multiple of this, so that its speed does not give it away.
SECRET_BEAT_SECONDS = 0.1
AGENT_TRIES = 3  # How often an agent that fails is asked for one move.
RETRY_SECONDS = 2.0
_LONGEST_WAIT_SECONDS = 20  # Then a request for news is answered without any.
_QUICK_TURN_SECONDS = 0.2

_log = logging.getLogger(__name__)
_judge_threads = ThreadPoolExecutor(256)  # A slow model judge then holds up only its own games.


class Room:
    """A stored game, resumed at its latest move.

    Attributes:
        stored: The game's rules, deal and seats.
        playable: Its config, with the agents.
        live: Its position.
        touched_at: When a request last needed it, by `time.monotonic`.
        is_outdated: Whether the database holds another state of the game, or none.
    """

    def __init__(
        self, database: Database, stored: StoredGame, playable: PlayableConfig, pace: Pace
    ) -> None:
        self.stored = stored
        self.playable = playable
        people = [number for number, seat in enumerate(stored.seats) if seat.agent is None]
        actions = read_actions(database, stored.id)
        self.live = LiveGame(playable.host, stored.seed, people, actions, database.rulings)
        self.touched_at = time.monotonic()
        self.is_outdated = False

        self._database = database
        self._pace = pace
        self._moving = asyncio.Lock()
        self._news = asyncio.Event()
        self._agents_task: asyncio.Task[None] | None = None
        self._is_agent_failing = False
        self._is_given_up = read_failure(database, stored.id) is not None

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, by its rules or because its agent was given up."""
        return self.live.to_move is None or self._is_given_up

    def report(self, seat: int, after: int | None) -> JsonObject:
        """Return all that `seat` is sent. Events later than the step `after` come with views."""
        live = self.live
        view = live.views[seat]
        is_to_move = seat == live.to_move
        facts = None
        if is_to_move and self.stored.show_facts:
            facts = live.host.facts(live.position.observe(seat)["observation"])
        return {
            "step": live.step,
            "view": view,
            "legal": live.legal_moves(seat),
            "may_resign": self.playable.may_resign and live.may_resign(seat),
            "facts": facts,
            "cautions": live.host.cautions(view) if is_to_move else {},
            "events": live.events(seat) if after is None else live.events_after(seat, after),
            "seats": self._seats_as_seen_from(seat),
            "agent_failed": self._is_agent_failing,
            "given_up": self._is_given_up,
        }

    async def submit(self, seat: int, step: int, move: Move, seconds: float | None) -> None:
        """Play a person's `move` in the position after `step` moves. A repeat changes nothing."""
        async with self._moving:
            if self.live.was_played(seat, step, move):
                return
            if step != self.live.step:
                raise RefusalError(409, "stale", f"the game is at step {self.live.step}")
            if move == RESIGN and not self.playable.may_resign:
                raise RefusalError(403, "no_resigning", "this study does not let people resign")
            if move.get("move") == SAY:
                ruling = _judge_threads.submit(self.live.action_for, seat, move)
                action = await asyncio.wrap_future(ruling)
            else:
                action = self.live.action_for(seat, move)
            await self._store_and_play(seat, Decision(action, seconds))
        self.wake_agents()

    async def wait_for_news(self, step: int, empty: int | None, agent_failed: bool | None) -> None:
        """Return once there is news for a page, or time is up.

        The page knows `step` moves. It may also say how many seats it knows to be `empty`, and
        whether it knows that the `agent_failed`.
        """
        empty_now = sum(seat.is_empty for seat in self.stored.seats)
        if empty not in (None, empty_now) or agent_failed not in (None, self._is_agent_failing):
            return
        if step == self.live.step and not self.is_over:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _LONGEST_WAIT_SECONDS)
        # A quick agent gets a moment to end its turn, so that one answer holds all its moves.
        if self._agents_task and not self._agents_task.done():
            await asyncio.wait([self._agents_task], timeout=_QUICK_TURN_SECONDS)

    def announce(self) -> None:
        """Answer everyone who waits for news."""
        self._news.set()
        self._news = asyncio.Event()

    def wake_agents(self) -> None:
        """If an agent is to move, and is not yet at it, have it move in the background."""
        is_idle = self._agents_task is None or self._agents_task.done()
        if is_idle and self._agent_to_move():
            self._agents_task = asyncio.create_task(self._play_agents())

    def _seats_as_seen_from(self, viewer: int) -> list[JsonObject]:
        # Whoever opened the game needed no invitation, and they alone may invite.
        may_invite = self.stored.seats[viewer].invitation is None
        return [
            seat.shown() | {"invitation": seat.invitation if may_invite and seat.is_empty else None}
            for seat in self.stored.seats
        ]

    async def _store_and_play(self, seat: int, decision: Decision) -> None:
        try:
            await add_move(self._database, self.stored.id, self.live.step, seat, decision)
        except sqlite3.IntegrityError:
            self.is_outdated = True
            raise RefusalError(409, "stale", "the stored game has changed") from None
        self.live.play(decision.action)
        self._is_agent_failing = False
        self.announce()

    def _agent_to_move(self) -> tuple[int, str] | None:
        """Return the seat and the name of the agent that is to move, if there is one."""
        seat = self.live.to_move
        if seat is None or self._is_given_up or self.is_outdated:
            return None
        agent = self.stored.seats[seat].agent
        return (seat, agent) if agent else None

    async def _play_agents(self) -> None:
        failures = 0
        while failures < AGENT_TRIES and (mover := self._agent_to_move()):
            try:
                await self._play_agent(*mover)
                failures = 0
            except (Exception, SystemExit) as error:
                failures += 1
                await self._handle_failure(error, is_last_try=failures == AGENT_TRIES)

    async def _play_agent(self, seat: int, agent: str) -> None:
        started = time.monotonic()
        decision = await self._decision_in_time(self.playable.opponents[agent], seat)
        spent = time.monotonic() - started
        self._pace.note(agent, spent)

        due = max(spent, self._pace.seconds())
        if self.live.position.describe(decision.action)["move"] in self.live.game.secret_moves:
            due = math.ceil(due / SECRET_BEAT_SECONDS) * SECRET_BEAT_SECONDS
        await asyncio.sleep(due - spent)
        async with self._moving:
            await self._store_and_play(seat, decision)

    async def _decision_in_time(self, opponent: Opponent, seat: int) -> Decision:
        if opponent.is_instant:
            return self.live.agents_decision(opponent, seat)
        thinking = opponent.threads.submit(self.live.agents_decision, opponent, seat)
        # An agent's own process keeps the time itself, and does not count its start.
        limit = None if opponent.time_limit else self._pace.most_seconds
        try:
            async with asyncio.timeout(limit) as timeout:
                return await asyncio.wrap_future(thinking)
        except TimeoutError:
            if timeout.expired():
                raise FaultError(Fault("timeout", f"no move within {limit:g} s")) from None
            raise  # The agent's own, such as that of a connection.

    async def _handle_failure(self, error: BaseException, is_last_try: bool) -> None:
        is_out_of_time = isinstance(error, FaultError) and error.fault.kind == "timeout"
        has_crashed_twice = isinstance(error, ProcessLostError)
        is_final = is_last_try or is_out_of_time or has_crashed_twice
        is_agents_fault = not (isinstance(error, StorageError | RefusalError) or is_outage(error))
        cause = str(error) if isinstance(error, LogikatoError) else explain(error)
        # The cause may name the agent, so it goes to the log and never to a seat.
        _log.error(
            "no agent's move in game %s: %s", self.stored.id, cause, exc_info=is_agents_fault
        )
        if self._pace.most_seconds and is_agents_fault and is_final:
            await add_failure(self._database, self.stored.id, cause)
            self._is_given_up = True
        self._is_agent_failing = True
        self.announce()
        await asyncio.sleep(RETRY_SECONDS)
