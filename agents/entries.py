"""What a game lists about each of its named agents."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..encoding import Game
from .agent import Agent
from .learned import stored_agent
from .scripted import RandomAgent, ScriptedAgent

# An agent's name, or the value of one of its options: "search" and "best" in "search,guide=best".
_NAME_OR_VALUE = re.compile(r"(?:^|(?<==))\s*\w+\s*(?=,|$)")


class Entry(NamedTuple):
    """One named agent of a config.

    Attributes:
        make: Called as `make(game, seed, **options)`, it returns the agent.
        description: How the agent plays, in a few words.
        scripted: Whether it follows fixed rules in compiled code.
        slow: Whether it takes milliseconds over a move.
    """

    make: Callable[..., Agent]
    description: str
    scripted: bool = False
    slow: bool = False


RANDOM = Entry(RandomAgent, "plays any legal action", scripted=True)


def scripted(name: str, description: str) -> Entry:
    """Return the entry for the style `name` of the game's `Script`."""
    return Entry(lambda game, seed: ScriptedAgent(game, seed, name), description, scripted=True)


def baseline(
    folder: Path,
    weights: str,
    description: str = "the shipped trained policy",
    samples: bool = False,
) -> Entry:
    """Return the entry for the file `weights`.safetensors in `folder`.

    With `samples`, the agent by default draws its moves from its policy.
    """
    path = folder / f"{weights}.safetensors"

    def make(game: Game, seed: int | None, deterministic: bool = not samples) -> Agent:
        # Configs share shipped weights on purpose, so other rules draw no warning.
        return stored_agent(path, game, warn=False, seed=seed, deterministic=deterministic)

    return Entry(make, description)


def generations(name: str, *entries: Entry) -> dict[str, Entry]:
    """Return `entries` as `NAME-1`, `NAME-2` and so on, and the newest also as `NAME`.

    A numbered generation never changes once it is released.
    """
    numbered = {
        f"{name}-{number}": entry._replace(description=f"generation {number} of {name}, frozen")
        for number, entry in enumerate(entries, 1)
    }
    return numbered | {name: entries[-1]}


def newest_generations(roster: Mapping[str, Entry]) -> dict[str, int]:
    """Return, for each agent in `roster` that has generations, the number of its newest."""
    parts = (name.rpartition("-") for name in roster)
    return {name: int(number) for name, _, number in parts if name in roster and number.isdigit()}


def pin_generations(agent: str, roster: Mapping[str, Entry], pinned: Mapping[str, int]) -> str:
    """Return `agent` with plain names such as `baseline` replaced by earlier generations.

    Args:
        agent: A name with its options. Names in the options are replaced too.
        roster: Today's agents.
        pinned: The `newest_generations` of an earlier day. A name that it lacks had no
            generations then, and so means today's first.
    """
    newest = newest_generations(roster)

    def pin(word: re.Match[str]) -> str:
        name = word[0].strip()
        number = pinned.get(name, 1)
        return word[0] if newest.get(name, number) == number else f"{name}-{number}"

    return _NAME_OR_VALUE.sub(pin, agent)
