"""Measuring a learning curve while any trainer runs."""

import contextlib
import math
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from ...agents import AgentLike, make_agent
from ...agents.lookup import quick_scripted_agents
from ...encoding import Game, GameLike, load_game
from ...errors import LogikatoError
from ...files import require_free, write_atomically
from ...validation import Real, Whole, checked
from ..matches import LAST_DEAL_SET, evaluation_seeds, rotations_of, score_per_deal
from ..statistics import estimate
from .curves import ALONE, curve_csv, curve_rows
from .folder import CurvePoint, Score

CLOCKS = {"wall": time.monotonic, "cpu": time.process_time}
# The curve has deals of its own, so that nobody picks a run by the deals that later evaluate it.
_DEAL_SET = LAST_DEAL_SET
_USUAL_POINTS = 9
_FEWEST_GAMES = 36
_USUAL_GAMES = 240
_USUAL_GAMES_ALONE = 960
# The share of the training time that the curve aims at. Costs are known only afterwards, so this
# leaves a margin below the tenth that the manual promises.
_TIME_SHARE = 0.07

Steps = Annotated[Whole, Field(ge=1)]
Minutes = Annotated[Real, Field(gt=0)]


class Stopwatch:
    """Counts seconds by one of `CLOCKS`, from `start` on, except while it is paused."""

    def __init__(self, clock: str, start: float = 0.0) -> None:
        self._now = CLOCKS[clock]
        self._zero = self._now() - start
        self.paused_seconds = 0.0

    @property
    def seconds(self) -> float:
        """The time so far, without the pauses."""
        return self._now() - self._zero - self.paused_seconds

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Leave out the time that a block takes."""
        began = self._now()
        try:
            yield
        finally:
            self.paused_seconds += self._now() - began


class CurveRecorder:
    """Measures the learning curve of any training loop, and writes it as a curve file.

    Make it just before the loop, since its clock starts at once. Then call `record` before the
    first update and after each one. The time that `record` takes is not counted as training.

    By default the curve has 3 to 9 points, more of them early on, with 36 to 240 games for each
    opponent (up to 960 where there is no rival). Within these limits it plays as many games as fit
    into a tenth of the training time.

    Args:
        path: The CSV file to write. It is brought up to date at each point.
        config: The config to play, or an env. With an env, a plain function plays in its encoding.
        steps: The steps that the run will take.
        minutes: The minutes that it will take. Give this, `steps`, or both.
        method: A name that the runs of one method share. `logikato plot` averages their curves.
        seed: The seed of this run.
        points: The number of points, from 2 to 1,000, whatever time they take. A run with few
            updates may get fewer.
        games: The games for each point and opponent, up to 100,000, whatever time they take. They
            are rounded up to whole deals, each of which is played from every seat.
        opponents: One or more agents' names; by default the config's quick scripted agents.
        clock: What `minutes` counts: `"wall"` time, or the `"cpu"` time of this process.
        overwrite: Whether `path` may exist already.

    Attributes:
        curve: The points so far, as dicts of `steps`, `minutes` and `scores`.
        stopwatch: Its `seconds` are the training time so far.
    """

    @checked
    def __init__(
        self,
        path: str | Path,
        config: GameLike,
        *,
        steps: Steps | None = None,
        minutes: Minutes | None = None,
        method: str = "",
        seed: Whole | None = None,
        points: Annotated[Whole, Field(ge=2, le=1_000)] | None = None,
        games: Annotated[Whole, Field(ge=1, le=100_000)] | None = None,
        opponents: str | Sequence[str] | None = None,
        clock: Literal["wall", "cpu"] = "wall",
        overwrite: bool = False,
    ) -> None:
        if steps is None and minutes is None:
            raise LogikatoError(
                "a curve needs the steps or minutes of the run, to place its points"
            )
        require_free(path, overwrite)
        self._path = path
        self._config = config
        self._game = load_game(config)
        self._total_steps = steps or math.inf
        self._total_minutes = minutes or math.inf
        self._method = method
        self._seed = seed
        self._asked_points = points
        self._asked_games = games
        self._opponents = _checked_opponents(self._game, opponents)
        self._seconds_per_game = 0.0
        self._warm_up_seconds = 0.0
        self._clock = clock
        self.go_on_from([], 0)

    def go_on_from(self, curve: list[CurvePoint], seconds: float) -> None:
        """Continue a run that has trained for `seconds`. New points are appended to its `curve`."""
        self.curve = curve
        self.stopwatch = Stopwatch(self._clock, seconds)

    def share_done(self, steps: int) -> float:
        """Return how far the run has come after `steps`: 1 or more once its budget is spent."""
        return self._share_of_run(steps, self.stopwatch.seconds / 60)

    def record(self, agent: AgentLike, steps: int, *, last: bool = False) -> bool:
        """Measure a point if one is due, which it always is at the start and at the end.

        Args:
            agent: The policy as it is now: anything that `make_agent` takes.
            steps: The steps that training has taken so far.
            last: Whether training ends here, even if some of its budget is left.

        Returns:
            Whether a point was added to `curve`.
        """
        if self.curve and self.curve[-1]["steps"] == steps:
            return False
        minutes = self.stopwatch.seconds / 60
        games = self._games_due(1.0 if last else self._share_of_run(steps, minutes))
        if not games:
            return False
        if not self._seconds_per_game:
            # The first deal loads or compiles the agents' code, which says nothing of later costs.
            self._measure(agent, 1)
            self._warm_up_seconds = self.stopwatch.paused_seconds
        scores = self._measure(agent, games)
        self.curve.append(CurvePoint(steps=int(steps), minutes=minutes, scores=scores))
        rows = curve_rows(self.curve, self._game.config.name, self._method, self._seed)
        # A path that can never be written is refused at the first point, before any training.
        tolerance = warn_if_unwritable() if len(self.curve) > 1 else contextlib.nullcontext()
        with self.stopwatch.paused(), tolerance:
            write_atomically(self._path, curve_csv(rows))
        return True

    def _share_of_run(self, steps: int, minutes: float) -> float:
        return max(steps / self._total_steps, minutes / self._total_minutes)

    def _games_due(self, share: float) -> int:
        """Return the games to play now against each opponent, or 0 if no point is due."""
        affordable = self._affordable_games(share)
        if self.curve and share < 1:
            previous = self._share_of_run(self.curve[-1]["steps"], self.curve[-1]["minutes"])
            if self._points_passed(share) <= self._points_passed(previous):
                return 0
            is_needed = self._asked_points or (len(self.curve) == 1 and share >= 0.25)
            if not is_needed and affordable < (self._asked_games or _FEWEST_GAMES):
                return 0
        most = _USUAL_GAMES if self._game.competitive else _USUAL_GAMES_ALONE
        return self._asked_games or int(np.clip(affordable, _FEWEST_GAMES, most))

    @property
    def _planned_points(self) -> int:
        return self._asked_points or _USUAL_POINTS

    def _points_passed(self, share: float) -> int:
        """The square root puts more points early on, where curves are steep."""
        return 1 + int((self._planned_points - 1) * math.sqrt(share))

    def _affordable_games(self, share: float) -> float:
        """Each planned point gets an equal part of the curve's time, and what earlier ones left."""
        if not share or not self._seconds_per_game:
            return _FEWEST_GAMES
        curve_seconds = _TIME_SHARE * self.stopwatch.seconds / min(share, 1)
        allowed = curve_seconds * self._points_passed(share) / self._planned_points
        spent = self.stopwatch.paused_seconds - self._warm_up_seconds
        return (allowed - spent) / self._seconds_per_game

    def _measure(self, agent: AgentLike, games: int) -> dict[str, Score]:
        seeds = evaluation_seeds(math.ceil(games / rotations_of(self._game)), _DEAL_SET)
        paused_before = self.stopwatch.paused_seconds
        with self.stopwatch.paused():
            scores: dict[str, Score] = {}
            for opponent in self._opponents:
                per_deal = score_per_deal(self._config, agent, opponent, seeds)
                score = estimate(per_deal, self._game.score_bounds)
                scores[opponent] = (score.mean, score.low, score.high)
        self._seconds_per_game = (self.stopwatch.paused_seconds - paused_before) / games
        return scores


def usual_opponents(game: Game) -> list[str]:
    """Return the agents that a policy is measured against; `ALONE` where there is no rival."""
    return quick_scripted_agents(game) if game.competitive else [ALONE]


@contextlib.contextmanager
def warn_if_unwritable() -> Iterator[None]:
    """Windows cannot replace a file that a viewer holds open, and that must not end a run."""
    try:
        yield
    except LogikatoError as error:
        warnings.warn(f"{error}; training goes on, and tries again later", stacklevel=3)


def _checked_opponents(game: Game, opponents: str | Sequence[str] | None) -> list[str]:
    if not opponents:
        return usual_opponents(game)
    if not game.competitive:
        raise LogikatoError(f"{game.config.name} has no rival, so its curve has no opponents")
    names = [opponents] if isinstance(opponents, str) else list(opponents)
    for name in names:
        make_agent(name, game)  # This refuses a wrong name now, before anything is trained.
    return names
