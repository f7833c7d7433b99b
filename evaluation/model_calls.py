"""Telling beforehand how many calls a language model will get, since each may cost money."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..agents import BatchAgent, make_team
from ..agents.lookup import quick_scripted_agents
from ..configs import Config
from ..configs.judges import names_a_model
from ..encoding import Game
from ..language_models.tally import announce_calls
from .matches import against_copies, evaluation_seeds, play_deals

_SAMPLE_DEALS = 2
_EXPLOITABILITY_OVER_REGRET = 3  # It plays about so many times the games.


class CallsPerDeal(NamedTuple):
    """The calls for one deal: in a `match` from every seat, and for each measure."""

    match: float
    regret: float
    exploitability: float


class _CallCounter(BatchAgent):
    """Plays at random in a model's place, and counts the calls that the model would get."""

    def __init__(self, game: Game, repeatable: bool) -> None:
        super().__init__(game, 0)
        self._repeatable = repeatable
        self.calls = 0

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        unforced = observations[masks.sum(axis=1) > 1]
        self.calls += len(np.unique(unforced, axis=0) if self._repeatable else unforced)
        preferences = 1 + self._random.random(masks.shape[1])  # Equal positions get equal moves.
        return (masks * preferences).argmax(axis=1)


def calls_per_deal(game: Game, repeatable: bool) -> CallsPerDeal:
    """Estimate a model's calls in `game`. A `repeatable` one is asked once for equal positions."""
    seeds = evaluation_seeds(_SAMPLE_DEALS)
    in_match = _CallCounter(game, repeatable)
    play_deals(game, against_copies(game, in_match, quick_scripted_agents(game)[-1]), seeds)
    for_regret = _CallCounter(game, repeatable)
    if game.regret:
        game.regret.ask_everywhere(game, make_team(for_regret, game, 0), "", seeds)
    regret = for_regret.calls / len(seeds)
    exploitability = _EXPLOITABILITY_OVER_REGRET * regret if game.spec.exploitability(game) else 0
    return CallsPerDeal(in_match.calls / len(seeds), regret, exploitability)


def announce_training_calls(runs: Iterable[tuple[Config, int]]) -> None:
    """Announce the calls to an opponent `model` in `runs`, each a config with its steps."""
    calls: Counter[str] = Counter()
    for config, steps in runs:
        opponent = config.training.opponent
        opponents = [opponent] if isinstance(opponent, str) else opponent
        moves = steps * (config.players - 1)
        for name in opponents:
            if names_a_model(name):
                calls[name] += moves // len(opponents)
    for name, count in calls.items():
        announce_calls(name, count)
