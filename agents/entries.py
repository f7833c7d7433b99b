"""What a game lists about each of its named agents."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..encoding import Game
from .agent import Agent
from .scripted import RandomAgent, ScriptedAgent
from .stored import stored_agent


class Entry(NamedTuple):
    """`make(game, seed, **options)` builds the agent.

    A `scripted` one is compiled and learns nothing. A `slow` one takes milliseconds over a move.
    """

    make: Callable[..., Agent]
    description: str
    scripted: bool = False
    slow: bool = False


RANDOM = Entry(RandomAgent, "plays any legal action", scripted=True)


def scripted(name: str, description: str) -> Entry:
    return Entry(lambda game, seed: ScriptedAgent(game, seed, name), description, scripted=True)


def baseline(
    folder: Path,
    weights: str,
    description: str = "the shipped trained policy",
    samples: bool = False,
) -> Entry:
    def make(game: Game, seed: int | None, deterministic: bool = not samples) -> Agent:
        # Configs share weights on purpose, so other rules earn no warning.
        path = folder / f"{weights}.safetensors"
        return stored_agent(path, game, seed, deterministic, warn=False)

    return Entry(make, description)


def generations(name: str, *entries: Entry) -> dict[str, Entry]:
    """`NAME-1`, `NAME-2` and so on, which never change once released; and `NAME`, the newest."""
    numbered = {
        f"{name}-{number}": entry._replace(description=f"generation {number} of {name}, frozen")
        for number, entry in enumerate(entries, 1)
    }
    return numbered | {name: entries[-1]}


def newest_generations(roster: Mapping[str, Entry]) -> dict[str, int]:
    """For each agent that has generations, the number of the one that its plain name means."""
    parts = (name.rpartition("-") for name in roster)
    return {name: int(number) for name, _, number in parts if name in roster and number.isdigit()}


def pin_generations(agent: str, roster: Mapping[str, Entry], then: Mapping[str, int]) -> str:
    """With names such as `baseline`, also in options, as they were meant `then`.

    A name that had no generations then is the first of today's.
    """
    newest = newest_generations(roster)

    def meant(word: re.Match[str]) -> str:
        name = word[0].strip()
        number = then.get(name, 1)
        return word[0] if newest.get(name, number) == number else f"{name}-{number}"

    return re.sub(r"(?:^|(?<==))\s*\w+\s*(?=,|$)", meant, agent)
