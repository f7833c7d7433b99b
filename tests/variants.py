"""The games that the tests play: all shipped configs, and the corners of their options."""

import atexit
import functools
import shutil
import tempfile
from pathlib import Path

import numpy as np
from logikato import config_names
from logikato.encoding import Position, load_game

CONFIGS = config_names()
# They differ in all that shared code sees: seats, rewards on the way, secret moves and rivalry.
KINDS = ["unikato-3p", "unikato-points", "logofix-vote", "logofix-solo", "logofix-intro"]

CORNERS = {
    "rack-3": ("unikato", {"rack_size": 3, "first_player": "random"}),
    "rack-3-boxed": ("unikato-boxed", {"rack_size": 3, "players": 3, "first_player": 2}),
    "rack-3-match": ("unikato-match", {"rack_size": 3, "players": 4, "first_player": "random"}),
    "rack-12": ("unikato-4p", {"rack_size": 12, "first_player": 3}),
    "rack-12-boxed": ("unikato-boxed", {"rack_size": 12, "players": 4}),
    "points-match": ("unikato-points", {"rack_size": 3, "players": 3, "rounds": 3}),
    "points-boxed": ("unikato-points", {"rack_size": 3, "players": 4, "refill": "one"}),
    "solo-long": ("unikato-solo", {"rack_size": 4, "turns": 100, "refill": "one"}),
    "three-seats": ("logofix", {"players": 3, "first_player": "random", "rounds": 7}),
    "six-voters": ("logofix-vote", {"players": 6, "first_player": 5, "facts": "hidden"}),
    "duel-hidden": ("logofix-duel", {"first_player": 1, "rounds": 2, "facts": "hidden"}),
    "together-votes": ("logofix-together", {"disputes": "vote", "first_player": "random"}),
    "together-long": ("logofix-together", {"players": 6, "goal": 25, "facts": "shown"}),
    "intro-two": ("logofix-intro", {"players": 2, "first_player": 1, "facts": "shown"}),
    "intro-six": ("logofix-intro", {"players": 6, "first_player": "random"}),
    "tiny-duel": ("logofix-duel", {"catalogue": "tiny"}),
    "awkward-votes": ("logofix-vote", {"catalogue": "awkward", "players": 3}),
    "awkward-together": ("logofix-together", {"catalogue": "awkward", "disputes": "vote"}),
    "large-votes": ("logofix-vote", {"catalogue": "large", "players": 5}),
    "large-solo": ("logofix-solo", {"catalogue": "large"}),
    "solo-vectors": (
        "logofix-solo",
        {"facts": "hidden", "vectors": "shuffled", "stones": "unseen"},
    ),
    "large-intro": ("logofix-intro", {"catalogue": "large", "facts": "shown"}),
}
EVERY_GAME = [*CONFIGS, *CORNERS]


def binary_codes(numbers, width):
    return (np.asarray(numbers)[:, None] >> np.arange(width) & 1).astype(float)


def agreement_of(name):
    luck = np.random.default_rng(0)
    # On and beside each of L1's thresholds.
    shares = [0, 0, 0.25, 0.26, 0.5, 0.51, 0.74, 0.75, 1]
    if name == "tiny":  # just enough stones, and just enough questions to separate them
        return binary_codes(range(25), 5)
    if name == "awkward":  # 50 stones of 28 kinds; within a kind they differ only disputably
        vague = luck.choice([0.26, 0.5, 0.51, 0.74], (50, 6))
        return np.hstack([0.25 + binary_codes(np.arange(50) % 28, 5) / 2, vague])
    return luck.choice(shares, (300, 150))  # neither number fits a byte


def write_catalogue(path, agreement):
    """Stones s0, s1... and questions q0, q1..."""
    header = ",".join(["stone", *(f"q{number}" for number in range(agreement.shape[1]))])
    rows = (",".join([f"s{n}", *(f"{s:g}" for s in row)]) for n, row in enumerate(agreement))
    path.write_text("\n".join([header, *rows]))
    return path


@functools.cache
def catalogue_file(name):
    folder = Path(tempfile.mkdtemp(prefix="logikato-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return write_catalogue(folder / f"{name}.csv", agreement_of(name))


def game_named(name):
    config, options = CORNERS.get(name, (name, {}))
    if "catalogue" in options:
        options = options | {"catalogue": catalogue_file(options["catalogue"])}
    return load_game(config, **options)


def any_legal(observation, luck):
    return int(luck.choice(np.flatnonzero(observation["action_mask"])))


def random_play(game, seed, luck=None):
    """One `Position` before each move of a random game, and at its end."""
    position, luck = Position(game, seed), np.random.default_rng(seed if luck is None else luck)
    while position.to_move is not None:
        yield position
        position.play(any_legal(position.observe(position.to_move), luck))
    yield position


def position_of(game, state):
    position = Position(game, 0)
    position.states[:] = state
    position.refresh()
    return position


def same(one, other):
    """Whether two observations are equal, in any encoding."""
    if not isinstance(one, dict):
        return np.array_equal(one, other)
    return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)


def noes_by_place(game, seed, asker):
    """The noes of an agent for each place of LogoFix's chip on the first deal, by plain play."""
    noes = np.zeros(25, int)
    for place in range(25):
        position = Position(game, seed)
        if position.view()["phase"] == "hide":
            position.play(0)
        position.states["hidden"] = place
        state = position.states[0]
        while position.to_move is not None and state["deal"] == 0:
            position.play(asker.act(position.observe(position.to_move)))
            noes[place] += state["answer"] == 0
    return noes
