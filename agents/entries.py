"""What a game lists about each of its named agents."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..encoding import Game
from ..encoding.features import Features
from .agent import Agent
from .learned import LearnedAgent
from .scripted import RandomAgent, ScriptedAgent
from .weight_files import load_network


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


def baseline(folder: Path, weights: str) -> Entry:
    def make(game: Game, seed: int | None, deterministic: bool = True) -> Agent:
        # Configs share weights on purpose, so other rules earn no warning.
        network = load_network(folder / f"{weights}.safetensors", Features(game), warn=False)
        return LearnedAgent(game, seed, network, deterministic)

    return Entry(make, "the shipped trained policy")
