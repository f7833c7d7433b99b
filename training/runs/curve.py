"""The learning curve: scores against the scripted agents as training goes."""

import contextlib
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat, make_output_format
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from ...agents.lookup import quick_scripted_agents
from ...encoding import Game
from ...evaluation.matches import LAST_DEAL_SET, evaluation_seeds, score_per_deal
from ...evaluation.statistics import Estimate, estimate
from .checkpoint import CurvePoint

# A set of its own, so that nobody picks a run by the deals that later evaluate it.
_CURVE_DEAL_SET = LAST_DEAL_SET
_GAMES = 240
ALONE = "score"
LOG_FORMATS = ("stdout", "log", "csv", "json")


def scores_by_opponent(game: Game, agent: Any, seeds: np.ndarray) -> dict[str, np.ndarray]:
    """The score of each deal against each yardstick; without rivals, just once, as `ALONE`."""
    opponents = quick_scripted_agents(game) if game.competitive else [ALONE]
    return {name: score_per_deal(game, agent, name, seeds) for name in opponents}


def measure(game: Game, agent: Any) -> dict[str, Estimate]:
    games = _GAMES // game.players if game.competitive else 4 * _GAMES
    scores = scores_by_opponent(game, agent, evaluation_seeds(games, _CURVE_DEAL_SET))
    return {name: estimate(each, game.score_bounds) for name, each in scores.items()}


def label_of(opponent: str) -> str:
    return "the policy" if opponent == ALONE else f"against {opponent}"


@contextlib.contextmanager
def open_log(folder: Path, also: Logger | Sequence[str] | None = None) -> Iterator[Logger]:
    """For TensorBoard in `folder`; `also` for a user's logger, or in SB3's formats beside it."""
    own, borrowed = [], also.output_formats if isinstance(also, Logger) else []
    for name in () if isinstance(also, Logger | None) else also:
        # SB3 would overwrite the files of an earlier stretch.
        earlier = len(list(folder.parent.glob(f"logs/*.{'txt' if name == 'log' else name}")))
        own.append(make_output_format(name, str(folder.parent / "logs"), f"-{earlier + 1}"))
    with contextlib.closing(Logger(None, [TensorBoardOutputFormat(str(folder)), *own])) as log:
        yield Logger(getattr(also, "dir", None), [*log.output_formats, *borrowed])


def mend_log(folder: Path, curve: Sequence[CurvePoint]) -> None:
    """Give TensorBoard the points that it has lost."""
    events = EventAccumulator(str(folder), purge_orphaned_data=False)
    tags = events.Reload().Tags()["scalars"] if folder.is_dir() else []
    logged = {event.step for tag in tags if "score/" in tag for event in events.Scalars(tag)}
    if lost := [point for point in curve if point["steps"] not in logged]:
        with open_log(folder) as log:
            for point in lost:
                log_point(log, point)


def log_point(log: Logger, point: CurvePoint) -> None:
    for name, score in point["scores"].items():
        log.record(f"score/{name}", score[0])
    log.dump(point["steps"])


def curve_picture(game: Game, curve: Sequence[CurvePoint]) -> bytes:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name in curve[-1]["scores"]:
        rows = [(p["steps"] / 1e6, *p["scores"][name]) for p in curve if name in p["scores"]]
        steps, mean, low, high = np.array(rows, float).T
        (line,) = axes.plot(steps, mean, marker=".", label=label_of(name))
        axes.fill_between(steps, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    if game.competitive:
        axes.axhline(1 / game.players, color="grey", linestyle=":", label="parity")
        axes.set_ylim(0, 1.02)
    axes.set(xlabel="million training steps", ylabel="score, with 95% interval")
    axes.set_title(game.config.name, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
