"""The features of version 3, against plain set arithmetic."""

import itertools

import numpy as np
import pytest
from logikato import make_agent
from logikato.encoding.features import Features
from logikato.engine import Engine
from logikato.games.unikato.rules.table import DISTANCE


def relatives(tiles):
    return {int(other) for tile in tiles for other in np.flatnonzero(DISTANCE[tile] == 1)}


def parts_of(rack):
    parts = []
    for tile in rack:
        joined = [part for part in parts if part & relatives([tile])]
        parts = [part for part in parts if part not in joined] + [{tile}.union(*joined)]
    return parts


def squares_in(tiles):
    return sum(
        sorted(DISTANCE[a, b] for a, b in itertools.combinations(four, 2)) == [1, 1, 1, 1, 2, 2]
        and all(len(relatives([tile]) & set(four)) == 2 for tile in four)
        for four in itertools.combinations(tiles, 4)
    )


def engine_in_play(config):
    engine = Engine(config, 8, seed=1)
    hoarder = make_agent("hoarder", config)  # its racks have squares
    for first in range(24):
        rows = engine.all_rows[first // 3 :]
        seen = {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
        engine.step(hoarder.act_batch(seen), rows)
    return engine


@pytest.mark.parametrize("config", ["unikato", "unikato-boxed"])
def test_the_shape_is_that_of_the_rack_after_the_action(config):
    engine = engine_in_play(config)
    features, met = Features(engine.game), set()
    seen = features.describe(engine.observations)
    for game, action, row in zip(seen.owners(), seen.actions, seen.rows, strict=True):
        view = engine.game.view(engine.observations[game])
        move, got = (
            engine.game.move_of(view, action),
            dict(zip(features.action_names, row, strict=True)),
        )
        rack = set(view["rack"]) ^ ({move["tile"]} if "tile" in move else set())
        parts, squares = parts_of(rack), squares_in(rack)
        joins = any(sum(tile in relatives(part) for part in parts) > 1 for tile in view["pool"])
        assert got["parts"] == len(parts) / 2 - 1.5
        assert got["largest_part"] == max(map(len, parts), default=0) / 4 - 1.5
        tips = sum(len(relatives([tile]) & rack) <= 1 for tile in rack)
        assert got["tips"] == pytest.approx(tips / 3 - 1.5)
        assert got["squares"] == min(squares / 2, 2)
        assert got["pool_joiner"] == joins
        met |= {("square", squares > 0), ("joins", joins)}
    assert len(met) == 4


@pytest.mark.parametrize("config", ["unikato", "unikato-4p", "logofix-vote", "logofix-together"])
def test_a_true_state_gives_no_other_features_than_its_observation(config):
    engine = Engine(config, 64, seed=2)
    features = Features(engine.game)
    for _ in range(25):
        engine.step(engine.random_actions())
        expected = features.describe(engine.observations)
        np.testing.assert_equal(tuple(features.describe_states(engine.states)), tuple(expected))


def test_earlier_features_are_the_first_columns():
    engine = engine_in_play("unikato")
    old, new = (each.describe(engine.observations) for each in Features(engine.game).versions())
    assert old.rows.shape[1] == 56 and old.positions.shape[1] == 59
    assert (new.rows[:, :56] == old.rows).all() and (new.positions[:, :59] == old.positions).all()
