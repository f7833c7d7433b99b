"""Unikato's agents by name."""

from ..encoding import Game
from .entries import RANDOM, Entry, baseline, scripted


def roster(game: Game) -> dict[str, Entry]:
    return {
        "random": RANDOM,
        "greedy": scripted("greedy", "lays its longest chain, and goes out when it can"),
        "hoarder": scripted("hoarder", "keeps a rack that chains, sheds the rest, and goes out"),
        "baseline": baseline("unikato"),
        "best": baseline("unikato"),
    }
