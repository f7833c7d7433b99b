"""Unikato's agents by name. Which there are depends on the goal."""

import functools
from pathlib import Path

from ....agents import Agent, make_agent
from ....agents.controls import aligned_control
from ....agents.entries import Entry, baseline, generations, scripted
from ....agents.learned import ScoringPolicy
from ....errors import LogikatoError
from ..game import Unikato
from .controls import lay_only_to_go_out, lay_the_highest
from .search import Budget, Caution, SearchAgent

WEIGHTS = Path(__file__).parent / "weights"
# A move's default budget. A guided simulation plays one turn of each seat.
_SIMULATIONS_ALONE = 100
_GUIDED_TURNS = 256


def roster(game: Unikato) -> dict[str, Entry]:
    """Return the named agents of `game`, weakest first."""
    return _for_points(game) if game.for_points else _for_going_out(game)


def _for_going_out(game: Unikato) -> dict[str, Entry]:
    config = game.config
    entries = {
        "greedy": scripted("greedy", "lays its longest chain, and goes out when it can"),
        "control": aligned_control(lay_only_to_go_out, "swaps aligned rows until it can go out"),
        "hoarder": scripted("hoarder", "keeps a rack that chains, sheds the rest, and goes out"),
        "search": Entry(_search, "tries moves on sampled deals, played out by hoarders", slow=True),
    }
    baselines = [baseline(WEIGHTS, "unikato-4p" if config.players == 4 else "unikato")]
    bests = [_best("baseline-1", Caution())]
    if (config.players, config.rack_size, config.refill, config.rounds) == (2, 10, "full", 1):
        description = "a trained policy that gets no hand-made input"
        entries |= generations("relational", baseline(WEIGHTS, "unikato-relational", description))
        baselines.append(baseline(WEIGHTS, "unikato-2"))
        bests.append(_best("baseline-2", Caution(evidence=1.0, trust=0.1)))
    return entries | generations("baseline", *baselines) | generations("best", *bests)


def _for_points(game: Unikato) -> dict[str, Entry]:
    pool_field = "pool_gain" if game.competitive else "pool_fits"
    rule = functools.partial(lay_the_highest, "lay_chain", pool_field)
    weights = "unikato-points" if game.competitive else "unikato-solo"
    return {
        "control": aligned_control(rule, "lays the aligned row with the longest chain"),
        "greedy": scripted("greedy", "lays its longest chain, or all its tiles if it can"),
        **generations("baseline", baseline(WEIGHTS, weights)),
        **generations("best", _best("baseline-1", Caution(evidence=0.5, trust=0.005))),
    }


def _search(
    game: Unikato,
    seed: int | None,
    simulations: int | None = None,
    milliseconds: float | None = None,
    guide: str | Path | Agent | None = None,
) -> Agent:
    return _searcher(guide, Caution(), game, seed, simulations, milliseconds)


def _best(guide: str, caution: Caution) -> Entry:
    make = functools.partial(_searcher, guide, caution)
    return Entry(make, "the strongest shipped agent: search, guided by baseline", slow=True)


def _searcher(
    guide: str | Path | Agent | None,
    caution: Caution,
    game: Unikato,
    seed: int | None,
    simulations: int | None = None,
    milliseconds: float | None = None,
) -> Agent:
    policy = None if guide is None else getattr(make_agent(guide, game), "policy", guide)
    if not isinstance(policy, ScoringPolicy | None):
        raise LogikatoError(f"a guide is 'baseline', a run folder or a weights file, not {guide!r}")
    if simulations is None and milliseconds is None:
        simulations = _SIMULATIONS_ALONE if policy is None else _GUIDED_TURNS // game.players
    return SearchAgent(game, seed, policy, Budget(simulations, milliseconds), caution)
