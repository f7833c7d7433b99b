"""LogoFix's rules and facts in words.

This module is the game's `wrappers.text.Wording`, which says what each function is for.
"""

import numpy as np

from ....configs.judges import CATALOGUE
from ....encoding import Move, View
from ....wrappers.text import numbered_rules
from ..game import LogoFix
from ..rules.facts import DISPUTED, RULED_YES
from . import PHRASES
from .commentary import Commentary
from .replies import moves_named as moves_named

_FORBIDDEN = ("L1 catalogue", "L1 colour", "L1 names_stone")
_ASKING = ("L4 ask", "L4 split", "L4 name", "L5", "L6")
_RULES_BY_VARIANT = {
    "main": ("L3", *_ASKING, "L7 main", "L8", "L9"),
    "duel": ("L3", *_ASKING, "L10"),
    "solo": ("L3 solo", *_ASKING, "L11"),
    "together": ("L7 together", "L12 pick", "L12 reason", "L12 accepted", "L12 keep", "L13"),
    "intro": ("L14 pick", "L14 reason", "L14 accepted", "L14 goal"),
}


def rule_parts(game: LogoFix, language: str) -> dict[str, str]:
    """Return the phrases of the rules that `game` plays by, by their keys."""
    config = game.config
    has_votes = config.disputes == "vote"
    keys = [key for key in _RULES_BY_VARIANT[config.variant] if has_votes or "L7" not in key]
    if game.takes_words:
        keys.append("L15 ask")
        if config.players > 1:
            keys.append("L15 hider")
        keys.append("L15 catalogue" if config.judge == CATALOGUE else "L15 model")
        if has_votes:
            keys.append("L15 object")
    say = PHRASES[language]
    return {key: say(key, rounds=game.rounds, goal=config.goal) for key in (*_FORBIDDEN, *keys)}


def rules(game: LogoFix, language: str) -> dict[str, str]:
    """Return the rules by their numbers, without L1, which a list of legal moves makes needless."""
    numbered = numbered_rules(rule_parts(game, language))
    del numbered["L1"]
    return numbered


def notes(game: LogoFix, view: View, observation: np.ndarray, language: str) -> list[str]:
    """Return the facts, if they are shown and the list of moves does not give them."""
    lists_questions = view["phase"] in ("ask", "reason") and view["seat"] == view["to_move"]
    if lists_questions or view["phase"] == "over":
        return []
    words = Commentary(view, game.catalogue, language)
    lines = [
        f"{words.question({'question': question})} {fact}"
        for question, fact in _facts(game, view, observation, language).items()
    ]
    return [words.say("facts"), *lines] if lines else []


def remarks(
    game: LogoFix, view: View, observation: np.ndarray, moves: dict[int, Move], language: str
) -> dict[int, str]:
    """Return for each question the stones that it is true of, if the facts are shown."""
    facts = _facts(game, view, observation, language)
    return {
        action: f" ({facts[move['question']]})" if move.get("question") in facts else ""
        for action, move in moves.items()
    }


def _facts(game: LogoFix, view: View, observation: np.ndarray, language: str) -> dict[str, str]:
    """For each question, the positions that it is true of and those that are disputed.

    They are read from the observation and not from the catalogue, so hidden facts stay hidden.
    """
    if "facts" not in game.layout.slices:
        return {}
    verdicts = observation[game.layout["facts"]].reshape(game.stone_count, -1)
    is_yes = verdicts & RULED_YES != 0
    is_disputed = verdicts & DISPUTED != 0
    if "opinions" in game.layout.slices:
        opinions = observation[game.layout["opinions"]].reshape(verdicts.shape)
        is_yes = np.where(opinions == 0, is_yes, opinions > 0)
    positions = range(game.stone_count) if game.is_matching else view["remaining"]

    def listed(flags: np.ndarray) -> str:
        return " ".join(str(position) for position in positions if flags[position])

    say = PHRASES[language]
    facts = {}
    for column, question in enumerate(game.catalogue.questions):
        facts[question] = say("true of", stones=listed(is_yes[:, column]) or say("no stones"))
        disputed = listed(is_disputed[:, column])
        if disputed:
            facts[question] += "; " + say("disputed for", stones=disputed)
    return facts


def reword(reason: str) -> str:
    """Return `reason` as it is, since LogoFix's objections use the prompt's own terms."""
    return reason
