"""LogoFix's agents by name. Which there are depends on the variant."""

from pathlib import Path
from typing import Any

from ....agents.agent import Agent
from ....agents.entries import Entry, baseline, generations, scripted
from ....agents.scripted import ScriptedAgent
from ....encoding import Game
from ..config import LogoFixConfig
from ..game import LogoFix
from .hider import ExpectingHider, WorstCaseHider
from .minimax import MinimaxAgent

WEIGHTS = Path(__file__).parent / "weights"


def roster(game: LogoFix) -> dict[str, Entry]:
    config = game.config
    if config.variant in ("together", "intro"):
        solver = "greedy"
        entries = {"greedy": scripted("greedy", "picks the stone and reason surest to be accepted")}
    else:
        entries = {
            "halving": scripted("halving", "asks what splits the stones most evenly"),
            "greedy": scripted("greedy", "asks what is true of the most stones"),
        }
        if config.variant == "main":
            solver, idea = "search", "solves the race for the chip, exactly from 10 stones down"
        else:
            solver, idea = "optimal", "has the fewest expected noes against a uniform hider only"
        entries[solver] = scripted(solver, idea)._replace(slow=solver == "search")

        def hider(game: Game, seed: int | None, asker: Any = "greedy") -> Agent:
            from ....agents.lookup import make_team

            team = make_team(asker, game, seed or 0)
            expects = team.has_probabilities and config.variant == "duel" and not config.house_rule
            kind = ExpectingHider if expects else WorstCaseHider
            return kind(game, seed, team, ScriptedAgent(game, seed, solver))

        if config.variant != "solo":
            idea = f"hides where `asker` does worst; asks as {solver}"
            entries["hider"] = Entry(hider, idea, slow=True)
    entries |= generations("baseline", *_baselines(config))
    if config.variant == "duel":
        idea = "mixes questions for the fewest expected noes at its worst place, and hides to match"
        entries["minimax"] = Entry(MinimaxAgent, idea, slow=True)
    names = ["hider", "minimax"] if config.variant == "duel" else [solver]
    if config.variant == "main" and config.facts == "shown":
        names = ["baseline-1"]
    best = (
        Entry(entries[name].make, f"the strongest shipped agent: {name}", slow=entries[name].slow)
        for name in names
    )
    return entries | generations("best", *best)


def _baselines(config: LogoFixConfig) -> list[Entry]:
    if config.vectors:
        return [baseline(WEIGHTS, "logofix-unseen")]
    if config.variant == "main":
        return [baseline(WEIGHTS, "logofix-vote" if config.disputes == "vote" else "logofix")]
    first = baseline(WEIGHTS, f"logofix-{config.variant}")
    if config.variant != "duel":
        return [first]
    idea = "the shipped trained policy; it samples its moves, so that it is hard to read"
    return [first, baseline(WEIGHTS, "logofix-duel-2", idea, samples=True)]
