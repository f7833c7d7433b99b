"""Unikato's agents by name."""

import functools
from pathlib import Path

from ....agents.agent import Agent
from ....agents.controls import aligned_control
from ....agents.entries import Entry, baseline, generations, scripted
from ....agents.learned import ScoringPolicy
from ....errors import LogikatoError
from ..game import Unikato
from .controls import lay_only_to_go_out, lay_the_highest
from .search import USUAL_CAUTION, Budget, Caution, SearchAgent

_SIMULATIONS_ALONE = 100
_GUIDED_TURNS = 256  # per move; a guided simulation plays one turn of each seat
_CAUTION_OF_BEST = {1: USUAL_CAUTION, 2: Caution(evidence=1.0, trust=0.1)}  # by generation
WEIGHTS = Path(__file__).parent / "weights"


def roster(game: Unikato) -> dict[str, Entry]:
    config = game.config
    if game.for_points:
        pool_field = "pool_gain" if game.competitive else "pool_fits"
        rule = functools.partial(lay_the_highest, "lay_chain", pool_field)
        return {
            "control": aligned_control(rule, "lays the aligned row with the longest chain"),
            "greedy": scripted("greedy", "lays its longest chain, or all its tiles if it can"),
        }
    weights, others = ["unikato-4p" if config.players == 4 else "unikato"], {}
    if (config.players, config.rack_size, config.refill, config.rounds) == (2, 10, "full", 1):
        weights.append("unikato-2")
        idea = "a trained policy that gets no hand-made input"
        others = generations("relational", baseline(WEIGHTS, "unikato-relational", idea))
    return {
        "greedy": scripted("greedy", "lays its longest chain, and goes out when it can"),
        "control": aligned_control(lay_only_to_go_out, "swaps aligned rows until it can go out"),
        "hoarder": scripted("hoarder", "keeps a rack that chains, sheds the rest, and goes out"),
        "search": Entry(_search, "tries moves on sampled deals, played out by hoarders", slow=True),
        **others,
        **generations("baseline", *(baseline(WEIGHTS, each) for each in weights)),
        **generations("best", *(_best(n + 1) for n in range(len(weights)))),
    }


def _search(
    game: Unikato,
    seed: int | None,
    simulations: int | None = None,
    milliseconds: float | None = None,
    guide: str | Path | Agent | None = None,
) -> Agent:
    return _searcher(game, seed, Budget(simulations, milliseconds), guide, USUAL_CAUTION)


def _searcher(
    game: Unikato,
    seed: int | None,
    budget: Budget,
    guide: str | Path | Agent | None,
    caution: Caution,
) -> Agent:
    from ....agents.lookup import make_agent

    policy = None if guide is None else getattr(make_agent(guide, game), "policy", guide)
    if not isinstance(policy, ScoringPolicy | None):
        raise LogikatoError(f"a guide is 'baseline', a run folder or a weights file, not {guide!r}")
    if budget == (None, None):
        budget = Budget(
            _SIMULATIONS_ALONE if policy is None else _GUIDED_TURNS // game.players, None
        )
    return SearchAgent(game, seed, policy, budget, caution)


def _best(generation: int) -> Entry:
    def make(
        game: Unikato,
        seed: int | None,
        simulations: int | None = None,
        milliseconds: float | None = None,
    ) -> Agent:
        guide, caution = f"baseline-{generation}", _CAUTION_OF_BEST[generation]
        return _searcher(game, seed, Budget(simulations, milliseconds), guide, caution)

    return Entry(make, "the strongest shipped agent: search, guided by baseline", slow=True)
