"""LogoFix positions from views, and the rule that a bad one breaks."""

import functools
from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from ....configs import Config
from ....encoding import load_game
from ....encoding.puzzles import first_not_none, plainest_config
from ....errors import IllegalPositionError, unknown
from ..game import DUEL_ROUNDS, LogoFix
from ..rules.facts import MIDDLE
from ..rules.state import VARIANTS
from .asking import AskingReader
from .matching import MatchingReader
from .stones import VARIANT_RULES
from .view import LogoFixView, read_view

TELLING_KEY = "stones"  # Only LogoFix's views have it.
_USUAL_PLAYERS = {"main": 4, "duel": 2, "solo": 1, "together": 3, "intro": 3}


def config_of(view: Mapping[str, Any]) -> Config:
    """Return the plainest config that `view` fits."""
    written = read_view(view)
    per_seat = written.points, written.chips, written.red_chips, written.picks, written.kept
    stated_players = written.stated_players(*per_seat)
    variant = first_not_none(written.variant, _guess_variant(written, stated_players))
    if variant not in VARIANTS:
        raise unknown("variant", variant, VARIANTS)
    players = first_not_none(stated_players, _USUAL_PLAYERS[variant])
    options = {
        "players": players,
        "rounds": _unusual_rounds(written, variant, players),
        "goal": written.goal if variant == "together" else None,
    }
    config = functools.partial(plainest_config, "logofix", VARIANT_RULES[variant], variant=variant)
    settled = config(disputes="settled", **options)
    if variant in ("main", "together") and _needs_votes(view, settled):
        return config(disputes="vote", **options)
    return settled


def _unusual_rounds(view: LogoFixView, variant: str, players: int) -> int | None:
    """How many rounds `view` calls for, or None if the variant's usual number will do."""
    usual = {"main": players, "duel": DUEL_ROUNDS}.get(variant)
    if not usual:
        return None
    rounds = first_not_none(view.rounds, max(usual, view.round + 1))
    return None if rounds == usual else rounds


def _needs_votes(view: Mapping[str, Any], settled: Config) -> bool:
    """Whether `view` breaks a rule of the config `settled` in a way that a vote may explain."""
    try:
        observation_of(cast(LogoFix, load_game(settled)), view)
    except IllegalPositionError as error:
        return error.rule in ("L4", "L5", "L7")
    return False


def _guess_variant(view: LogoFixView, players: int | None) -> str:
    if view.shown is not None:
        return "together"
    if len(view.stones) == MIDDLE:
        return "intro"
    if players is not None:
        return {1: "solo", 2: "duel"}.get(players, "main")
    has_hider = view.hider is not None or view.hidden is not None or view.phase in ("hide", "vote")
    return "main" if has_hider else "solo"


def observation_of(game: LogoFix, view: Mapping[str, Any]) -> np.ndarray:
    """Return the packed observation of `view`, or raise an error with the rule that it breaks."""
    reader = MatchingReader if game.is_matching else AskingReader
    return reader(game, read_view(view)).observation()
