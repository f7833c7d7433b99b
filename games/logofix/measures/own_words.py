"""What askers achieved with their own words, beside what the catalogue's questions allow."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ....encoding import Position
from ....encoding.words import SAY
from ....evaluation.records import Record
from ....evaluation.statistics import between, estimate
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.state import ASK
from ..solvers.totals import Totals

# Even if every set of stones is a question, only one hiding place can do without a no.
FLOOR = (GRID - 1) / GRID


class AskedDeal(NamedTuple):
    """One seat's asking in one finished deal."""

    seat: int
    noes: int
    own_questions: int
    refused: int
    optimum: tuple[float, float] | None  # bounds on the catalogue's; None in the main game


def asked_deals(record: Record, game: LogoFix) -> list[AskedDeal]:
    position, deals = Position(game, record.seed), list[AskedDeal]()
    state, counts = position.states[0], defaultdict[int, Counter[str]](Counter)
    dealt = state.copy()
    for action in record.actions:
        asks, seat, moves = state["phase"] == ASK, int(state["asker"]), int(state["moves"])
        position.play(action)
        if asks and isinstance(action, dict):
            counts[seat]["said"] += action["move"] == SAY
            counts[seat]["answered"] += int(state["moves"]) - moves
        if asks and state["moves"] > moves:
            counts[seat]["noes"] += not state["answer"]
        if state["deal"] != dealt["deal"] or position.to_move is None:
            is_race = game.config.variant == "main"
            optimum = None if is_race else Totals(game, dealt).optimum((1 << GRID) - 1)
            deals += [
                AskedDeal(
                    seat, each["noes"], each["said"], each["said"] - each["answered"], optimum
                )
                for seat, each in counts.items()
            ]
            counts, dealt = defaultdict(Counter), state.copy()
    return deals


def summarise(records: Iterable[Record], game: LogoFix) -> dict[str, dict[str, Any]]:
    """By agent. Games of one seed share their deals, so the interval takes them together."""
    by_agent: dict[str, dict[int, list[AskedDeal]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for deal in asked_deals(record, game):
            by_agent[record.agents[deal.seat]][record.seed].append(deal)
    summaries = {}
    for name, by_seed in by_agent.items():
        summaries[name] = summary = totals([deal for own in by_seed.values() for deal in own])
        if "optimum" in summary:
            noes = [np.mean([deal.noes for deal in own]) for own in by_seed.values()]
            summary["noes"] = estimate(np.array(noes))
    return summaries


def totals(deals: list[AskedDeal]) -> dict[str, Any]:
    counts = {
        "deals": len(deals),
        "own_questions": sum(deal.own_questions for deal in deals),
        "refused": sum(deal.refused for deal in deals),
    }
    if not (optima := [deal.optimum for deal in deals if deal.optimum]):
        return counts
    return counts | {"optimum": between(*np.mean(optima, axis=0)), "floor": FLOOR}
