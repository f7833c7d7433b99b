"""The suites: fixed deals and frozen opponents. Any change to them needs a new `VERSION`."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...agents.lookup import quick_scripted_agents, roster
from ...configs import ConfigLike, load_config
from ...configs.yaml_text import parse_yaml
from ...encoding import Game, game_to_play
from ...errors import LogikatoError
from ..entrants import CONTROL
from ..matches import LAST_DEAL_SET, evaluation_seeds

VERSION = 3
DEALS = 1000
QUICK_DEALS = 10
TIME_LIMIT = 10.0  # Seconds for a move.
_ANCHOR = "greedy"


@dataclass(frozen=True)
class SuiteConfig:
    """A config as one version of the suite plays it.

    Attributes:
        game: Its rules.
        version: The version of the suite.
        in_suite: False for a config of the user's own.
        opponents: Whom agents meet, weakest first. Where there are no rivals, these play the
            same deals alone, for comparison.
        unrated: The opponents that count for neither the mean score nor the rating.
        saturated: Whether an agent that has learned nothing plays about as well as a trained one.
    """

    game: Game
    version: int
    in_suite: bool
    opponents: Sequence[str]
    unrated: Sequence[str] = ()
    saturated: bool = False

    @property
    def rated(self) -> list[str]:
        """The opponents on which mean scores and ratings rest."""
        return [name for name in self.opponents if name not in self.unrated]

    @property
    def anchor(self) -> str:
        """The opponent that is rated 0."""
        return _ANCHOR if _ANCHOR in self.opponents else self.opponents[0]

    @property
    def scale(self) -> list[str]:
        """The two opponents whose normalised scores are 0 and 1. Suite 1 has no such scale."""
        if self.version == 1 or len(self.opponents) < 2:
            return []
        return [self.opponents[0], self.opponents[-1]]

    @property
    def has_control(self) -> bool:
        """Whether the untrained control plays all that the agents play, as it does from suite 3."""
        return self.version >= 3 and CONTROL in roster(self.game)

    @property
    def counts_overall(self) -> bool:
        """Whether the overall figure rests on this config."""
        return self.in_suite and not self.saturated


@functools.cache
def suite_entries(version: int) -> dict[str, dict[str, Any]]:
    """Return the suite's configs by name, each with the keywords of its `SuiteConfig`."""
    text = Path(__file__).with_name(f"suite-{version}.yaml").read_text("utf-8")
    return parse_yaml(text, "suite")


def suite_seeds(deals: int, version: int) -> np.ndarray:
    """Return the seeds of the suite's first `deals` deals, which are the same in every config."""
    return evaluation_seeds(deals, LAST_DEAL_SET - version)


def suite_configs(version: int, wanted: Sequence[ConfigLike] = ()) -> dict[str, SuiteConfig]:
    """Return the `wanted` configs by name: the suite's own in its order, and then any others.

    By default, they are all of the suite's.
    """
    entries = suite_entries(version)
    inside = set()
    outside: dict[str, SuiteConfig] = {}
    for config in wanted:
        if isinstance(config, str) and config in entries:
            inside.add(config)
            continue
        game = game_to_play(config)
        name = str(config) if isinstance(config, str | Path) else game.config.name
        if name in entries:
            if game.config.rules() == load_config(name).rules():
                inside.add(name)
                continue
            name += " (variant)"
        if name in outside and outside[name].game.config != game.config:
            raise LogikatoError(f"two configs are called {name}; give each a name of its own")
        outside[name] = _outside_the_suite(game, version)
    chosen = {
        name: SuiteConfig(game_to_play(name), version, in_suite=True, **entry)
        for name, entry in entries.items()
        if name in inside or not wanted
    }
    return chosen | outside


def _outside_the_suite(game: Game, version: int) -> SuiteConfig:
    """Agents meet the quick scripted agents.

    If the suite rates a config of this game on only some opponents, and these rules have those
    too, then the same ones are rated here.
    """
    opponents = rated = quick_scripted_agents(game)
    for name, entry in suite_entries(version).items():
        if "unrated" in entry and load_config(name).game == game.config.game:
            rated_there = [agent for agent in entry["opponents"] if agent not in entry["unrated"]]
            if roster(game).keys() >= set(rated_there):
                rated = rated_there
    unrated = [agent for agent in opponents if agent not in rated]
    return SuiteConfig(game, version, False, list(dict.fromkeys(opponents + rated)), unrated)
