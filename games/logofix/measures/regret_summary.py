"""From an agent's arrays with a row per deal to its regret, with intervals.

The arrays are `noes`, `optimum`, `regret` and `questions`, as in `regret.Asked`. If the solver
reached its work limit, `optimum` and `regret` are midpoints, and the arrays of `_bounds` follow.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ....evaluation.measures import PerDeal, Summary
from ....evaluation.statistics import Estimate, between, bracketed, estimate
from ..rules.facts import GRID


def joined(blocks: Sequence[Mapping[str, ArrayLike]]) -> PerDeal:
    """Join the arrays of several blocks of deals.

    Args:
        blocks: Results of `Asked.per_deal`. Their arrays may have become lists.

    Returns:
        The same arrays, with the rows of all blocks.
    """
    parts = [{key: np.asarray(rows) for key, rows in block.items()} for block in blocks]
    if not all(map(_is_exact, parts)):
        parts = [part | _bounds(part) for part in parts]
    return {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}


def regret_per_deal(per_deal: PerDeal) -> np.ndarray:
    """Work out an agent's regret on each deal.

    Args:
        per_deal: The result of `Asked.per_deal` or of `joined`.

    Returns:
        The regret in noes. Where only bounds are known, it is their midpoint.
    """
    return _regret_bounds(per_deal).mean(axis=0)


def difference(first: PerDeal, second: PerDeal) -> Estimate:
    """Compare the regret of two agents on the same deals.

    Args:
        first: One agent's result of `Asked.per_deal` or of `joined`.
        second: The other agent's.

    Returns:
        The first one's regret per deal less the second one's, with its interval.
    """
    if _is_exact(first) and _is_exact(second):
        return estimate(regret_per_deal(first) - regret_per_deal(second))
    # The optimum is the same for both, known or not.
    first_noes = _bounds(first)["expected_noes_bounds"].T
    second_noes = _bounds(second)["expected_noes_bounds"].T
    return bracketed(*(first_noes - second_noes[::-1]))


def summarise(per_deal: PerDeal) -> Summary:
    """Summarise an agent's asking.

    Args:
        per_deal: The result of `Asked.per_deal` or of `joined`.

    Returns:
        The number of `deals`, and whether the solver's results are `exact`. The means per deal
        `noes`, `optimum`, `worst_hiding_place` and `regret`, each with its interval. The share by
        which the noes are `above_optimum`, the `regret_per_question`, and `by_question` the mean
        regret of the first, the second and each further question.
    """
    noes = per_deal["noes"]
    questions = per_deal["questions"].sum(axis=0)
    bounds = _bounds(per_deal)
    optimum = bounds["optimum_bounds"].T
    regret = _regret_bounds(per_deal)
    by_question = bounds["regret_bounds"].sum(axis=0)
    total = by_question.sum(axis=0) if _is_exact(per_deal) else GRID * regret.sum(axis=1)
    return {
        "deals": len(noes),
        "exact": _is_exact(per_deal),
        "noes": estimate(noes.mean(axis=1)),
        "optimum": bracketed(*optimum),
        "above_optimum": between(*(noes.mean() / bound.mean() - 1 for bound in optimum[::-1])),
        "worst_hiding_place": estimate(noes.max(axis=1)),
        "regret": bracketed(*regret),
        "regret_per_question": between(*total / questions.sum()),
        "by_question": [
            {
                "question": int(number) + 1,
                "share_asked": float(questions[number] / noes.size),
                "regret": between(*by_question[number] / questions[number]),
            }
            for number in np.flatnonzero(questions)
        ],
    }


def _is_exact(per_deal: PerDeal) -> bool:
    return "regret_bounds" not in per_deal


def _bounds(per_deal: PerDeal) -> PerDeal:
    """Arrays whose last axis is the least and the most. Expected noes are optimum plus regret."""
    exact = {
        "optimum_bounds": per_deal["optimum"],
        "regret_bounds": per_deal["regret"],
        "expected_noes_bounds": per_deal["optimum"] + per_deal["regret"].sum(axis=1) / GRID,
    }
    return {key: per_deal.get(key, np.stack([rows, rows], axis=-1)) for key, rows in exact.items()}


def _regret_bounds(per_deal: PerDeal) -> np.ndarray:
    """A row of the least and a row of the most regret on each deal."""
    if _is_exact(per_deal):
        return np.tile(per_deal["regret"].sum(axis=1) / GRID, (2, 1))
    # There are two ways to bound it, and either may be the tighter.
    by_questions = per_deal["regret_bounds"].sum(axis=1) / GRID
    as_a_whole = per_deal["expected_noes_bounds"] - per_deal["optimum_bounds"][:, ::-1]
    return as_a_whole.clip(by_questions[:, :1], by_questions[:, 1:]).T
