"""Unikato's outs and routes against brute force, and the features' way through training."""

import itertools

import numpy as np
import pytest
from logikato import make_agent
from logikato.encoding import Position, load_game
from logikato.encoding.features import Features
from logikato.engine import Engine
from logikato.training import feature_memory
from reference_unikato import can_go_out, features


def turns_before_a_tile_is_laid(game, games):
    """With one tile on the table there is room for any short chain, as the features assume."""
    hoarder = make_agent("hoarder", game)
    for seed in range(games):
        position = Position(game, seed)
        for _ in range(12):
            if len(position.view()["table"]) > 1:
                break
            if position.view()["phase"] == "turn":
                yield position
            position.play(hoarder.act(position.observe(position.to_move)))


def rows_by_tile_given(game, position):
    source = Features(game)
    seen = source.describe(position.observe(position.to_move)["observation"][None])
    moves = (position.describe(action) for action in seen.actions)
    return {
        move["tile"]: dict(zip(source.action_names, row, strict=True))
        for move, row in zip(moves, seen.rows, strict=True)
        if move["move"] == "give"
    }


def unseen_tiles(position):
    observation = position.observe(position.to_move)["observation"]
    return np.flatnonzero(observation[position.game.layout["where"]] == 0).tolist()


@pytest.mark.parametrize("rack_size", [4, 6])
def test_outs_are_the_tiles_with_which_the_rack_could_go_out(rack_size):
    game, found, in_two_chains = load_game("unikato", rack_size=rack_size), 0, 0
    for position in turns_before_a_tile_is_laid(game, 7):
        view = position.view()
        table = {(0, 0): view["table"][0]["tile"]}
        for given, row in rows_by_tile_given(game, position).items():
            kept = set(view["rack"]) - {given}
            outs = [tile for tile in unseen_tiles(position) if can_go_out(table, kept | {tile})]
            assert row["unseen_outs"] == min(len(outs) / 8, 3)
            assert row["pool_out"] == any(can_go_out(table, kept | {tile}) for tile in view["pool"])
            found += len(outs)
            in_two_chains += sum(not can_go_out(table, kept | {t}, in_bonus=True) for t in outs)
    assert found > in_two_chains > 0


def distance(one, other):
    return sum(a != b for a, b in zip(features(one), features(other), strict=True))


def fewest_gaps(start, rack, length, free):
    def steps(one, other):
        between = (distance(one, tile) == distance(tile, other) == 1 for tile in free)
        return distance(one, other) + (distance(one, other) == 2 and not any(between))

    apart = {pair: steps(*pair) for pair in itertools.permutations([start, *rack], 2)}
    return length - max(
        count
        for count in range(len(rack) + 1)
        for route in itertools.permutations(rack, count)
        if sum(apart[pair] for pair in itertools.pairwise([start, *route])) <= length
    )


@pytest.mark.parametrize("rack_size", [3, 6])
def test_gaps_are_those_of_the_best_route_from_the_table(rack_size):
    game, met = load_game("unikato", rack_size=rack_size), set()
    for position in turns_before_a_tile_is_laid(game, 6):
        view = position.view()
        start, free = view["table"][0]["tile"], unseen_tiles(position) + view["pool"]
        for given, row in rows_by_tile_given(game, position).items():
            gaps = fewest_gaps(start, set(view["rack"]) - {given}, rack_size, free)
            assert row["gaps"] == gaps / 2 - 1
            if gaps == 1 and not row["gap_loss"] and row["unseen_fillers"]:
                assert row["unseen_outs"] > 0
            met.add(gaps)
    assert len(met) >= 2


@pytest.mark.parametrize("config", ["unikato", "logofix-together"])
def test_remembered_features_are_the_fresh_ones(config, monkeypatch):
    engine, batches = Engine(config, 6, seed=0), []
    source = Features(engine.game)
    memory = feature_memory.FeatureMemory(source)
    for _ in range(5):
        engine.step(engine.random_actions())
        batches.append(engine.observations.copy())
    for batch in batches[:4]:
        memory.remember(batch)
    known = np.random.default_rng(0).permutation(np.vstack(batches[:4]))[:15]
    partly_new = np.vstack([known, batches[4]])
    assert all(map(np.array_equal, memory.recall(partly_new), source.describe(partly_new)))
    expected = source.describe(known)
    monkeypatch.setattr(source, "describe", None)
    assert all(map(np.array_equal, memory.recall(known), expected))


def test_a_rollout_past_the_memorys_limit_is_worked_out_anew(monkeypatch):
    engine = Engine("unikato", 50, seed=0)
    source, seen = Features(engine.game), engine.observations
    memory, describe, calls = feature_memory.FeatureMemory(source), source.describe, []
    monkeypatch.setattr(feature_memory, "_MAX_BYTES", 50_000)
    monkeypatch.setattr(source, "describe", lambda rows: calls.append(len(rows)) or describe(rows))
    for rollout, wanted in (([seen[:2], seen], seen[2:3]), ([seen[:2]], seen[:1])):
        for batch in rollout:
            memory.remember(batch)
        assert all(map(np.array_equal, memory.recall(wanted), describe(wanted)))
    assert calls == [2, 50, 1, 2]
