"""The benchmark's suites: fixed deals and frozen opponents. Any change needs a new `VERSION`."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...agents.lookup import quick_scripted_agents, roster
from ...configs import load_config
from ...configs.yaml_text import parse_yaml
from ...encoding import Game, game_to_play
from ...errors import LogikatoError, check_range
from ..matches import LAST_DEAL_SET, evaluation_seeds

VERSION = 2
DEALS = 1000
QUICK_DEALS = 10
TIME_LIMIT = 10.0  # seconds a move
ANCHOR = "greedy"  # rated 0 in every config that has it
# Deals are played, saved and resumed in parts of this size.
PART = 25


class Field(NamedTuple):
    """Whom agents meet in one config. Ratings and mean scores rest on the `rated` opponents."""

    opponents: tuple[str, ...]
    rated: tuple[str, ...]
    saturated: bool = False


class Venue(NamedTuple):
    """A config as one version of the suite plays it."""

    game: Game
    field: Field
    version: int
    in_suite: bool

    @property
    def anchor(self) -> str:
        return ANCHOR if ANCHOR in self.field.opponents else self.field.opponents[0]

    @property
    def ends(self) -> tuple[str, ...]:
        """The opponents whose normalised scores are 0 and 1. Suite 1 has none."""
        opponents = self.field.opponents
        return (opponents[0], opponents[-1]) if self.version > 1 and opponents[1:] else ()

    @property
    def counts_overall(self) -> bool:
        return self.in_suite and not self.field.saturated


@functools.cache
def fields_of(version: int) -> dict[str, Field]:
    check_range("suite", version, 1, VERSION)
    text = Path(__file__).with_name(f"suite-{version}.yaml").read_text("utf-8")
    fields = {}
    for name, entry in parse_yaml(text, "suite").items():
        entry = entry if isinstance(entry, dict) else {"opponents": entry}
        opponents = tuple(entry["opponents"])
        fields[name] = Field(opponents, tuple(entry.get("rated", opponents)), "saturated" in entry)
    return fields


OPPONENTS = {name: field.opponents for name, field in fields_of(VERSION).items()}


def suite_seeds(deals: int, version: int = VERSION) -> np.ndarray:
    """The suite's first `deals` deals, the same in every config."""
    return evaluation_seeds(deals, LAST_DEAL_SET - version)


def venues_of(version: int, configs: Sequence[Any] = ()) -> dict[str, Venue]:
    """The suite's configs in its own order, by default all; then any others, by name or path."""
    fields, outside = fields_of(version), dict[str, Venue]()
    own = [config for config in configs if isinstance(config, str) and config in fields]
    for config in (config for config in configs if config not in own):
        game = game_to_play(config)
        name = str(config) if isinstance(config, str | Path) else game.config.name
        if name in fields and game.config.rules() == load_config(name).rules():
            own.append(name)
            continue
        venue = Venue(game, _field_outside(game, fields), version, in_suite=False)
        name += " (variant)" * (name in fields)
        if outside.setdefault(name, venue).game.config != game.config:
            raise LogikatoError(f"two configs are called {name}; give each a name of its own")
    chosen = [name for name in fields if name in own or not configs]
    return {
        name: Venue(game_to_play(name), fields[name], version, True) for name in chosen
    } | outside


def _field_outside(game: Game, fields: dict[str, Field]) -> Field:
    """The quick scripted agents. Where the suite rates on others and this game has them, those."""
    scripted, known = tuple(quick_scripted_agents(game)), roster(game).keys()
    for name, field in fields.items():
        is_akin = load_config(name).game == game.config.game and known >= set(field.rated)
        if is_akin and field.rated != field.opponents:
            return Field(tuple(dict.fromkeys(scripted + field.rated)), field.rated)
    return Field(scripted, scripted)
