"""Unikato's agents by name."""

from pathlib import Path

from ....agents.agent import Agent
from ....agents.entries import Entry, baseline, generations, scripted
from ....agents.learned import LearnedAgent
from ....errors import LogikatoError
from ..game import Unikato
from .search import Budget, SearchAgent

_SIMULATIONS_ALONE = 100
_GUIDED_TURNS = 256  # per move; a guided simulation plays one turn of each seat
WEIGHTS = Path(__file__).parent / "weights"


def roster(game: Unikato) -> dict[str, Entry]:
    config = game.config
    return {
        "greedy": scripted("greedy", "lays its longest chain, and goes out when it can"),
        "hoarder": scripted("hoarder", "keeps a rack that chains, sheds the rest, and goes out"),
        "search": Entry(_search, "tries moves on sampled deals, played out by hoarders", slow=True),
        **generations(
            "baseline", baseline(WEIGHTS, "unikato-4p" if config.players == 4 else "unikato")
        ),
        "best": Entry(_best, "the strongest shipped agent: search, guided by baseline", slow=True),
    }


def _search(
    game: Unikato,
    seed: int | None,
    simulations: int | None = None,
    milliseconds: float | None = None,
    guide: str | Path | Agent | None = None,
) -> Agent:
    from ....agents.lookup import make_agent

    policy = None if guide is None else make_agent(guide, game)
    if not isinstance(policy, LearnedAgent | None):
        raise LogikatoError(f"a guide is 'baseline', a run folder or a weights file, not {guide!r}")
    if simulations is None and milliseconds is None:
        simulations = _SIMULATIONS_ALONE if policy is None else _GUIDED_TURNS // game.players
    return SearchAgent(game, seed, policy, Budget(simulations, milliseconds))


def _best(
    game: Unikato,
    seed: int | None,
    simulations: int | None = None,
    milliseconds: float | None = None,
) -> Agent:
    return _search(game, seed, simulations, milliseconds, "baseline")
