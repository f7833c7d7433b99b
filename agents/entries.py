"""What each game's module in `agents` lists: its agents by name."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..encoding import Game
from ..encoding.features import Features
from .agent import Agent
from .learned import LearnedAgent
from .network import Network
from .scripted import RandomAgent, ScriptedAgent
from .weight_files import load_network

SHIPPED_WEIGHTS = Path(__file__).parent / "weights"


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


def shipped_network(game: Game, weights: str) -> Network:
    # Configs share weights on purpose, so other rules earn no warning.
    return load_network(SHIPPED_WEIGHTS / f"{weights}.safetensors", Features(game), warn=False)


def baseline(weights: str) -> Entry:
    def make(game: Game, seed: int | None, deterministic: bool = True) -> Agent:
        return LearnedAgent(game, seed, shipped_network(game, weights), deterministic)

    return Entry(make, "the shipped trained policy")
