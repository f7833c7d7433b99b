"""Compiled code checks no index, so any observation must be refused or be harmless."""

import numpy as np
import pytest
from logikato import LogikatoError, make_agent
from logikato.agents import roster
from logikato.encoding import Position
from logikato.encoding.features import Features
from variants import KINDS, game_named, random_play


def corrupted(game, count, seed=0):
    """Real observations in which a few entries, or whole slices, hold other values in bounds."""
    luck, layout = np.random.default_rng(seed), game.layout
    real = [p.observe(p.to_move or 0)["observation"] for p in random_play(game, seed)]
    parts = [part for name, part in layout.slices.items() if name not in ("facts", "opinions")]
    for _ in range(count):
        seen = real[luck.integers(len(real))].copy()
        for index in luck.integers(len(parts), size=luck.integers(1, 4)):
            part = parts[index]
            start = luck.integers(part.start, part.stop)
            part = part if luck.random() < 0.2 else slice(start, start + 1)
            seen[part] = luck.integers(layout.low[start], int(layout.high[start]) + 1)
        yield seen


def feed(game, count, seed=0):
    """How many corrupted observations were accepted."""
    features, accepted = Features(game), 0
    agents = [make_agent(name, game, 0) for name, entry in roster(game).items() if entry.scripted]
    assert len(agents) >= 2
    is_searched = game.config.game == "unikato" and "search" in roster(game)
    names = ("search", "best") if is_searched else ()  # These play on from the observation.
    searchers = [make_agent(name, game, 0, simulations=2) for name in names]
    for seen in corrupted(game, count, seed):
        try:
            mask = game.masks(game.restore(seen[None]))[0]
        except LogikatoError:
            continue
        accepted += 1
        described = features.describe(seen[None])
        assert ((described.actions >= 0) & (described.actions < game.num_actions)).all()
        features.potentials(seen[None])
        for agent in agents * bool(mask.any()) + searchers * bool(len(described.actions)):
            assert mask[agent.act({"observation": seen, "action_mask": mask})]
    return accepted


@pytest.mark.parametrize(
    "name", [*KINDS, "unikato-match", "logofix-duel", "together-votes", "rack-12"]
)
def test_a_corrupted_observation_is_refused_or_harmless(name):
    assert 0 < feed(game_named(name), 200) < 200


@pytest.mark.parametrize("changes", [{"phase": 3}, {"rack_sizes": [10, 0, 0, 0], "bag": 67}])
def test_a_rack_that_would_overflow_or_is_empty_is_refused(changes):
    game = game_named("unikato")
    seen = Position(game, 0).observe(0)["observation"].copy()
    for name, value in changes.items():
        seen[game.layout[name]] = value
    with pytest.raises(LogikatoError, match="no position"):
        game.restore(seen[None])


def test_search_does_not_play_out_what_only_the_callers_mask_allows():
    position = Position(game_named("unikato"), 0)
    seen = position.observe(0)
    wrong = seen | {"action_mask": 1 - seen["action_mask"]}
    with pytest.raises(LogikatoError, match="no move that the rules do"):
        make_agent("search", "unikato", 0, simulations=2).act(wrong)


@pytest.mark.parametrize("name", ["unikato", "logofix-solo", "logofix-together"])
def test_noise_and_wrong_shapes_are_refused(name):
    game, luck = game_named(name), np.random.default_rng(0)
    real, agent = Position(game, 0).observe(0), make_agent("greedy", game)
    good, size = real["observation"], game.layout.size
    no_such_seat, no_mover = good.copy(), good.copy()
    no_such_seat[game.layout["seat"]], no_mover[game.layout["to_move"]] = 5, -1
    for seen in (
        luck.integers(-128, 128, size),
        luck.integers(game.layout.low, game.layout.high, endpoint=True, dtype=np.int8),
        no_such_seat,
        no_mover,
        good.astype(int) + 256,
        good / 127,
        np.full(size, np.nan),
        np.full(size, "a"),
        good[:-1],
        good[None],
        None,
    ):
        with pytest.raises(LogikatoError):
            agent.act({"observation": seen, "action_mask": real["action_mask"]})
    assert agent.act(real | {"observation": good.astype(np.float32)}) == agent.act(real)
    batch = {"observation": good[None], "action_mask": np.tile(real["action_mask"], (1000, 1))}
    with pytest.raises(LogikatoError, match=r"1 observations.*1000 masks"):
        agent.act_batch(batch)
