"""LogoFix's agents by name. Which ones there are depends on the variant."""

from pathlib import Path

from ....agents.entries import Entry, baseline, generations, scripted
from ..config import LogoFixConfig
from ..game import LogoFix
from .control import make_control
from .hider import asking_style, make_hider
from .minimax import MinimaxAgent

WEIGHTS = Path(__file__).parent / "weights"


def roster(game: LogoFix) -> dict[str, Entry]:
    """Return the agents of this game's config by name, without `random`."""
    config = game.config
    if config.facts == "shown":
        control = "untrained: plays the first row of the aligned encoding"
    else:
        control = "untrained: plays the first legal move of a fixed list"
    entries = {"control": Entry(make_control, control)}
    if game.is_matching:
        entries["greedy"] = scripted("greedy", "picks the stone and reason surest to be accepted")
    else:
        entries |= _askers(config)
    entries |= generations("baseline", *_baselines(config))
    if config.variant == "duel":
        idea = "mixes questions for the fewest expected noes at its worst place, and hides to match"
        entries["minimax"] = Entry(MinimaxAgent, idea, slow=True)
    best = [
        Entry(entries[name].make, f"the strongest shipped agent: {name}", slow=entries[name].slow)
        for name in _strongest(config)
    ]
    return entries | generations("best", *best)


def _askers(config: LogoFixConfig) -> dict[str, Entry]:
    """Return the untrained agents of the main game, the duel or solo."""
    entries = {
        "halving": scripted("halving", "asks what splits the stones most evenly"),
        "greedy": scripted("greedy", "asks what is true of the most stones"),
    }
    if config.variant == "main":
        idea = "solves the race for the chip, exactly from 10 stones down"
        entries["search"] = scripted("search", idea)._replace(slow=True)
    else:
        idea = "has the fewest expected noes against a uniform hider only"
        entries["optimal"] = scripted("optimal", idea)
    if config.variant != "solo":
        idea = f"hides where `asker` does worst; asks as {asking_style(config)}"
        entries["hider"] = Entry(make_hider, idea, slow=True)
    return entries


def _baselines(config: LogoFixConfig) -> list[Entry]:
    """Return each generation of `baseline`, the oldest first."""
    if config.vectors:
        return [baseline(WEIGHTS, "logofix-unseen")]
    if config.variant == "solo" and config.facts == "hidden":
        return [baseline(WEIGHTS, "logofix-hidden")]
    if config.variant == "main":
        return [baseline(WEIGHTS, "logofix-vote" if config.disputes == "vote" else "logofix")]
    first = baseline(WEIGHTS, f"logofix-{config.variant}")
    if config.variant != "duel":
        return [first]
    idea = "the shipped trained policy; it samples its moves, so that it is hard to read"
    return [first, baseline(WEIGHTS, "logofix-duel-2", idea, samples=True)]


def _strongest(config: LogoFixConfig) -> list[str]:
    """Return the agent that each generation of `best` is, the oldest first."""
    if config.variant == "duel":
        return ["hider", "minimax"]
    if config.variant == "solo":
        return ["optimal"]
    if config.variant == "main":
        return ["baseline-1" if config.facts == "shown" else "search"]
    return ["greedy"]
