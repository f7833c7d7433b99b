"""`restore` takes every real observation, and no other from which the game could not go on."""

import numpy as np
import pytest
from logikato import LogikatoError, make_agent
from logikato.encoding import Position
from logikato.encoding.features import Features
from variants import any_legal, game_named, position_of, random_play

# Each variant, with and without votes, facts and vectors.
GAMES = [
    *("logofix", "logofix-vote", "duel-hidden", "logofix-unseen", "awkward-votes", "large-solo"),
    *("together-votes", "together-long", "logofix-intro", "intro-two"),
]


def corrupt(seen, layout, random):
    """Change entries to small values or the slice's ends, which are the likeliest to pass."""
    parts = [part for name, part in layout.slices.items() if name not in ("facts", "opinions")]
    for index in random.integers(len(parts), size=random.integers(1, 4)):
        part = parts[index]
        at = random.integers(part.start, part.stop)
        low, high = int(layout.low[at]), int(layout.high[at])
        value = random.choice([low, high, random.integers(max(low, -1), min(high, 5) + 1)])
        seen[part if random.random() < 0.3 else at] = value
    return seen


@pytest.mark.parametrize("name", GAMES)
def test_whatever_is_accepted_can_be_played_to_the_end(name):
    game, random, accepted = game_named(name), np.random.default_rng(0), 0
    real = [
        position.observe(seat)["observation"]
        for position in random_play(game, 0)
        for seat in range(game.players)
    ]
    game.restore(np.array(real))
    greedy, features = make_agent("greedy", game, 0), Features(game)
    for index in random.integers(len(real), size=100):
        seen = corrupt(real[index].copy(), game.layout, random)
        try:
            position = position_of(game, game.restore(seen[None]))
        except LogikatoError:
            continue
        accepted += 1
        game.view(seen)
        features.describe(seen[None])
        for move in range(2000):
            if position.to_move is None:
                break
            shown = position.observe(position.to_move)
            position.play(any_legal(shown, random) if move else greedy.act(shown))
        assert position.to_move is None
    assert 10 < accepted < 100


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("logofix-solo", {"remaining": np.eye(32)[0]}),
        ("logofix-solo", {"stone_high": 0, "stone_low": 3}),
        ("logofix-solo", {"asked": 1}),
        ("logofix-solo", {"phase": 0}),
        ("logofix-solo", {"round": 1}),
        ("logofix-solo", {"finder": 0, "found": 127}),
        ("logofix-solo", {"finder": 0, "found": [-1, 0]}),
        ("logofix-solo", {"phase": 2, "at_stake": np.eye(32)[0], "question": 0, "answer": 0}),
        ("logofix-duel", {"remaining": np.arange(32) < 5}),
        ("logofix-duel", {"phase": 1, "to_move": 1, "hidden": 9, "remaining": np.arange(32) < 5}),
        ("logofix-vote", {"hider": -1}),
        ("awkward-votes", {"stone_low": [28, *range(24), *[0] * 25]}),  # 0 and 28 are of a kind
        ("logofix-together", {"remaining": 0}),
        ("logofix-together", {"shown": -1}),
        ("logofix-together", {"phase": 4}),
        ("together-votes", {"phase": 2}),
        ("logofix-intro", {"round": 1}),
        ("logofix-intro", {"round": 3, "first_picks": 0}),
    ],
)
def test_a_position_that_cannot_go_on_is_refused(name, changes):
    game = game_named(name)
    seen = Position(game, 0).observe(0)["observation"]
    for part, value in changes.items():
        seen[game.layout[part]] = value
    with pytest.raises(LogikatoError, match="no position"):
        game.restore(seen[None])
