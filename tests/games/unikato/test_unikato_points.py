"""Unikato for points (U12, U13): its options, rewards and scores, and its features."""

import numpy as np
import pytest
from logikato import LogikatoError, load_config, make_agent
from logikato.agents import roster
from logikato.encoding import Position, load_encoding, load_game
from logikato.encoding.features import Features
from logikato.evaluation import evaluation_seeds, play_deals
from reference_unikato import around, fitting_cells
from test_unikato_rules import place, play, tile
from variants import game_named, random_play

SQUARE_BUT_ONE = {(0, 0): "", (1, 0): "blue", (0, 1): "grey"}  # "blue grey" at (1, 1) earns


def arranged(config, table, rack, **keys):
    laid = [{"tile": tile(words), "x": x, "y": y} for (x, y), words in table.items()]
    return Position.from_view({"table": laid, "rack": list(map(tile, rack)), **keys}, config)


@pytest.mark.parametrize(
    ("config", "options", "message"),
    [
        ("unikato", {"players": 1}, "needs goal='points'"),
        ("unikato-solo", {"rounds": 2}, "one round"),
        ("unikato-solo", {"turns": 101}, "1 to 100"),
        ("unikato-points", {"turns": 12}, "with rivals, leave it out"),
        ("unikato", {"turns": 5}, "with rivals, leave it out"),
    ],
)
def test_options_that_do_not_go_together_are_refused(config, options, message):
    with pytest.raises(LogikatoError, match=message):
        load_config(config, **options)


def test_the_released_rules_do_not_mention_the_new_options():
    assert not {"goal", "turns"} & load_config("unikato").rules().keys()
    assert load_config("unikato", goal="points", players=1).turns == 12


@pytest.mark.parametrize(("refill", "phase", "held"), [("full", "turn", 10), ("one", "refill", 0)])
def test_an_empty_rack_ends_the_turn_without_its_bonus(refill, phase, held):
    game = load_game("unikato-points", players=3, refill=refill)
    position = arranged(game, SQUARE_BUT_ONE, ["blue grey"], points=[0, 2, 0])
    view = play(position, place("blue grey", 1, 1))
    assert (view["phase"], len(view["rack"]), view["points"]) == (phase, held, [1, 2, 0])
    assert position.rewards == [1 / 20, -1 / 40, -1 / 40]


@pytest.mark.parametrize(
    ("options", "rewards"),
    [
        ({}, [-1 - 78 / 20, 1 + 78 / 20]),
        ({"players": 3, "rounds": 2}, [-1 - 158 / 20, 0.5 + 158 / 40, 0.5 + 158 / 40]),
        ({"players": 1}, [0]),
    ],
)
def test_a_forfeit_costs_the_win_and_every_tile_not_yet_laid(options, rewards):
    position = arranged(load_game("unikato-points", **options), SQUARE_BUT_ONE, ["pink"])
    position.forfeit()
    assert position.rewards == pytest.approx(rewards)
    assert position.to_move is None and 0 not in position.view()["winners"]


def test_the_score_is_the_share_of_the_win_and_not_the_return():
    game = load_game("unikato-points")
    played = play_deals(game, ["greedy", "control"], evaluation_seeds(40))
    margins = played.returns[..., 0]
    np.testing.assert_array_equal(played.game_scores[..., 0], (np.sign(margins.round(6)) + 1) / 2)
    assert {0, 0.5, 1} == set(played.game_scores.ravel()) and margins.max() > 1
    with pytest.raises(LogikatoError, match="final_scores"):
        game.scores(played.returns)


def test_the_solo_score_is_the_tiles_laid_and_never_a_success():
    *_, position = random_play(game_named("unikato-solo"), 5)
    view = position.view()
    assert view["points"] == [len(view["table"]) - 1] != [0] and view["turns_left"] == 0
    assert not position.game.successes(position.states, np.zeros(1, int))


@pytest.mark.parametrize("encoding", ["aligned", "tokens"])
def test_an_encoding_tells_points_apart_late_in_a_long_match(encoding):
    game = load_game("unikato-points", rounds=100)
    shown = set()
    for points in ([3000, 2000], [3001, 2000], [3001, 2001]):
        position = arranged(game, SQUARE_BUT_ONE, ["pink"], round=99, points=points)
        seen = position.observe(0)
        assert game.view(seen["observation"])["points"] == points
        encoded = load_encoding(game, encoding).encode(*(array[None] for array in seen.values()))
        shown.add(encoded.values.tobytes())
    assert len(shown) == 3


def test_no_agent_that_plays_for_going_out_is_offered():
    assert not {"hoarder", "search", "relational"} & roster("unikato-solo").keys()
    with pytest.raises(LogikatoError, match="unknown agent"):
        make_agent("hoarder", "unikato-points")


def rows_of_placements(game, games):
    """Each placement in some games of greedy, with its view and its features."""
    features = Features(game)
    greedy = make_agent("greedy", game)
    for seed in range(games):
        position = Position(game, seed)
        while position.to_move is not None and len(position.view()["table"]) < 30:
            seen = position.observe(position.to_move)
            batch = features.describe(seen["observation"][None])
            view, moves = position.view(), position.legal_moves()
            for action, row in zip(batch.actions, batch.rows, strict=True):
                if moves[action]["move"] == "place":
                    yield view, moves[action], dict(zip(features.action_names, row, strict=True))
            position.play(greedy.act(seen))


def table_of(view):
    return {(laid["x"], laid["y"]): laid["tile"] for laid in view["table"]}


def earns(table, cell):
    return sum(neighbour in table for neighbour in around(cell)) >= 2


def chains_from(table, rack, tile, cell, earned):
    """The length of each way to go on, and whether it has the bonus."""
    earned = earned or earns(table, cell)
    table, rack = table | {cell: tile}, rack - {tile}
    yield 1, earned
    for following in rack:
        for onward in fitting_cells(table, following, cell):
            for length, has_bonus in chains_from(table, rack, following, onward, earned):
                yield 1 + length, has_bonus


def test_a_plan_is_a_chain_that_fits_and_no_chain_lays_more():
    met = set()
    for view, move, row in rows_of_placements(load_game("unikato-points", rack_size=6), 2):
        start = move["tile"], (move["x"], move["y"]), view["bonus_earned"]
        ways = set(chains_from(table_of(view), set(view["rack"]), *start))
        ways = {(length, earned and not view["in_bonus"]) for length, earned in ways}
        assert (4 * row["chain"], bool(row["has_bonus"])) in ways
        assert 4 * row["tiles"] >= max(ways)[0]
        met.add((row["chain"] > 0.5, bool(row["has_bonus"])))
    assert len(met) == 4


def test_what_a_cell_opens_is_what_fits_only_afterwards():
    opened = 0
    for view, move, row in list(rows_of_placements(game_named("unikato-points"), 1))[::5]:
        before = table_of(view)
        after = before | {(move["x"], move["y"]): move["tile"]}
        located = set().union(before.values(), view["rack"], view["pool"], *view["known"])
        gained = [
            tile
            for tile in set(range(81)) - located
            if fitting_cells(after, tile) and not fitting_cells(before, tile)
        ]
        assert 2 * row["opens_unseen"] == len(gained)
        opened += len(gained)
    assert opened


def test_once_the_bag_is_empty_best_does_at_least_as_well_as_its_guide():
    game = load_game("unikato-points")
    baseline, best = make_agent("baseline-1", game), make_agent("best-1", game, seed=0)

    def lead_at_the_end(position, agent):
        seat = position.to_move
        while position.to_move is not None:
            mover = agent if position.to_move == seat else baseline
            position.play(mover.act(position.observe(position.to_move)))
        points = position.view(seat)["points"]
        return points[seat] - points[1 - seat]

    outcomes = []
    for seed in range(4):
        position = Position(game, seed)
        while position.to_move is not None and position.view()["bag"]:
            position.play(baseline.act(position.observe(position.to_move)))
        if position.to_move is not None:
            outcomes.append([lead_at_the_end(position.copy(), agent) for agent in (baseline, best)])
    assert all(searched >= guided for guided, searched in outcomes)
    assert any(searched > guided for guided, searched in outcomes)
