"""A study's intervals. They resample groups of participants, where others resample deals."""

from ....encoding import Game
from ....evaluation.scores import Scores
from ....evaluation.statistics import FEWEST_BOUNDED, FEWEST_UNBOUNDED, Bounds, Estimate, NoInterval


def agent_score_bounds(game: Game) -> Bounds | None:
    """Return the bounds of an agent's score per seat, or None if a score is no share."""
    if game.competitive:  # The agent's seats share what the person does not win.
        return 0.0, 1 / (game.players - 1)
    return game.score_bounds


def fewest_groups(bounds: Bounds | None) -> int:
    """Return how many groups an interval needs, for values that have these `bounds` or none."""
    return FEWEST_BOUNDED if bounds else FEWEST_UNBOUNDED


def study_estimate(scores: Scores) -> Estimate:
    """Return the mean of `scores`, with an interval if they come from enough groups."""
    return if_enough_groups(scores.estimate(), scores)


def if_enough_groups(figure: Estimate, scores: Scores) -> Estimate:
    """Return `figure`, without its interval if the `scores` behind it have too few groups."""
    fewest = fewest_groups(scores.bounds)
    if scores.group_count < fewest:
        return NoInterval(figure.mean, f"needs {fewest} groups")
    return figure
