"""What askers achieved with their own words, beside what the catalogue's questions allow."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ....encoding import Position
from ....encoding.words import SAY
from ....evaluation.records import Record
from ....evaluation.statistics import Bounds, between, estimate
from ....language_models.tally import Tally
from ..game import LogoFix
from ..questions.open_game import OpenLogoFix
from ..rules.facts import GRID
from ..rules.state import ASK
from .optimum import Optimum

# Even if every set of stones is a question, only one hiding place can do without a no.
FLOOR = (GRID - 1) / GRID


class AskedDeal(NamedTuple):
    """One seat's asking in one finished deal. Its `own_questions` include the `refused` ones."""

    seat: int
    noes: int
    own_questions: int
    refused: int
    optimum: Bounds | None  # with the catalogue's questions; None in the main game


def asked_deals(record: Record, game: LogoFix) -> list[AskedDeal]:
    """Return an entry for each finished deal of `record` and each seat that has asked in it."""
    position = Position(game, record.seed)
    state = position.states[0]  # This is a view, so it follows the game.
    deals = []
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for action in record.actions:
        before = state.copy()
        position.play(action)
        is_answered = bool(state["moves"] > before["moves"])
        if before["phase"] == ASK:
            count = counts[int(before["asker"])]
            count["noes"] += is_answered and not state["answer"]
            if isinstance(action, dict):
                count["said"] += action["move"] == SAY
                count["answered"] += is_answered
        if state["deal"] != before["deal"] or position.to_move is None:
            optimum = None if game.config.variant == "main" else Optimum(game, before).noes()
            for seat, count in counts.items():
                refused = count["said"] - count["answered"]
                deals.append(AskedDeal(seat, count["noes"], count["said"], refused, optimum))
            counts.clear()
    return deals


def judge_tally(game: OpenLogoFix) -> Tally | None:
    """Return the tally of the judge of `game` in this process, if that is a language model."""
    return getattr(game.judge(), "tally", None)


def summarise(records: Iterable[Record], game: LogoFix) -> dict[str, dict[str, Any]]:
    """Return the `totals` of each agent in `records`, and in solo and duel its noes per deal."""
    by_agent: dict[str, dict[int, list[AskedDeal]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for deal in asked_deals(record, game):
            by_agent[record.agents[deal.seat]][record.seed].append(deal)
    summaries = {}
    for name, by_seed in by_agent.items():
        summaries[name] = totals([deal for deals in by_seed.values() for deal in deals])
        if "optimum" in summaries[name]:
            # Games of one seed share their deals, so the interval takes them together.
            noes = [np.mean([deal.noes for deal in deals]) for deals in by_seed.values()]
            summaries[name]["noes"] = estimate(np.array(noes))
    return summaries


def totals(deals: list[AskedDeal]) -> dict[str, Any]:
    """Return the counts of these `deals`, and where it is known, their optimum and the floor."""
    counts = {
        "deals": len(deals),
        "own_questions": sum(deal.own_questions for deal in deals),
        "refused": sum(deal.refused for deal in deals),
    }
    optima = [deal.optimum for deal in deals if deal.optimum]
    if not optima:
        return counts
    return counts | {"optimum": between(*np.mean(optima, axis=0)), "floor": FLOOR}
