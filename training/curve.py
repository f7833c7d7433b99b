"""The learning curve: scores against the scripted agents as training goes."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..agents.lookup import yardsticks
from ..encoding import Game
from ..evaluation.matches import evaluation_seeds, score_per_deal
from ..evaluation.statistics import Estimate, estimate
from ..files import write_atomically

# A set of its own, so that nobody picks a run by the deals that later evaluate it.
_CURVE_DEAL_SET = (1 << 31) - 1
_GAMES = 240
ALONE = "score"


def scores_by_opponent(game: Game, agent: Any, seeds: np.ndarray) -> dict[str, np.ndarray]:
    """The score of each deal against each yardstick; without rivals, just once, as `ALONE`."""
    opponents = yardsticks(game) if game.competitive else [ALONE]
    return {name: score_per_deal(game, agent, name, seeds) for name in opponents}


def measure(game: Game, agent: Any) -> dict[str, Estimate]:
    games = _GAMES // game.players if game.competitive else 4 * _GAMES
    scores = scores_by_opponent(game, agent, evaluation_seeds(games, _CURVE_DEAL_SET))
    return {name: estimate(each, game.score_bounds) for name, each in scores.items()}


def label_of(opponent: str) -> str:
    return "the policy" if opponent == ALONE else f"against {opponent}"


def draw_curve(path: Path, game: Game, curve: list[dict[str, Any]]) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    steps = [point["steps"] / 1e6 for point in curve]
    for name in curve[-1]["scores"]:
        mean, low, high = np.array([point["scores"][name] for point in curve]).T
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
    write_atomically(path, picture.getvalue())
