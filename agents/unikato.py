"""Unikato's agents by name."""

from typing import Any

from ..encoding import Game
from ..errors import LogikatoError
from .agent import Agent
from .entries import RANDOM, Entry, baseline, scripted
from .learned import LearnedAgent
from .unikato_search import SearchAgent

_SIMULATIONS_ALONE = 100
_GUIDED_TURNS = 256  # per move; a guided simulation plays one turn of each seat


def roster(game: Game) -> dict[str, Entry]:
    config: Any = game.config
    return {
        "random": RANDOM,
        "greedy": scripted("greedy", "lays its longest chain, and goes out when it can"),
        "hoarder": scripted("hoarder", "keeps a rack that chains, sheds the rest, and goes out"),
        "search": Entry(_search, "tries moves on sampled deals, played out by hoarders", slow=True),
        "baseline": baseline("unikato-4p" if config.players == 4 else "unikato"),
        "best": Entry(_best, "the strongest shipped agent: search, guided by baseline", slow=True),
    }


def _search(
    game: Game, seed: int | None, simulations: int | None = None,
    milliseconds: float | None = None, guide: Any = None,
) -> Agent:  # fmt: skip
    from .lookup import make_agent

    policy = None if guide is None else make_agent(guide, game)
    if not isinstance(policy, LearnedAgent | None):
        raise LogikatoError(f"a guide is 'baseline', a run folder or a weights file, not {guide!r}")
    if simulations is None and milliseconds is None:
        simulations = _SIMULATIONS_ALONE if policy is None else _GUIDED_TURNS // game.players
    return SearchAgent(game, seed, policy, simulations, milliseconds)


def _best(
    game: Game, seed: int | None, simulations: int | None = None, milliseconds: float | None = None
) -> Agent:
    return _search(game, seed, simulations, milliseconds, "baseline")
