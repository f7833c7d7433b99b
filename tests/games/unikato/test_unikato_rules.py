"""The examples of Unikato's rule book, and what each illegal move is told."""

import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.encoding import Position, load_game
from variants import game_named, position_of, random_play

VALUES = [
    ("yellow", "blue", "pink"),
    ("white", "grey", "black"),
    ("circle", "cross", "square"),
    ("small", "medium", "large"),
]
END, DRAW = {"move": "end"}, {"move": "draw"}


def tile(words=""):
    """A small yellow circle on white, except as `words` say."""
    number = 0
    for values in VALUES:
        number = 3 * number + next((n for n, v in enumerate(values) if v in words.split()), 0)
    return number


def place(words, x, y):
    return {"move": "place", "tile": tile(words), "x": x, "y": y}


def give(words):
    return {"move": "give", "tile": tile(words)}


def take(words):
    return {"move": "take", "tile": tile(words)}


SPARE = "pink black square large"  # fits nothing in these examples
POOL = ["pink black cross large", "pink grey square large", "blue black square large"]


def observation(game, table, rack, pool=POOL, /, **slices):
    """What seat 0 sees on its turn, but for `slices`. `table` lists pairs of cell and tile."""
    seen, at = Position(game, 0).observe(0)["observation"], game.layout
    where, x, y = seen[at["where"]], seen[at["x"]], seen[at["y"]]
    where[:] = x[:] = y[:] = 0
    held = sorted(tile(words) for words in rack)
    where[held], where[[tile(words) for words in pool]] = 3, 2
    for cell, words in table:
        where[tile(words)], x[tile(words)], y[tile(words)] = 1, *cell
    seen[at["rack"]], seen[at["rack_sizes"].start] = held + [-1] * (12 - len(held)), len(held)
    seen[at["bag"]] = np.count_nonzero(where == 0) - game.config.rack_size
    for name, value in slices.items():
        seen[at[name]] = value
    return seen[None]


def arranged(table, rack, pool=POOL, *, empty_bag=False, idle=0, **options):
    """Seat 0 is to move. `empty_bag` takes the bag's tiles out of the game."""
    game = load_game("unikato", **options)
    states = game.restore(observation(game, table.items(), rack, pool, idle=idle))
    states["bag_count"] *= not empty_bag
    return position_of(game, states)


def play(position, *moves):
    for move in moves:
        position.play(position.action_for(move))
    return position.view(0)


def refusal(position, move):
    before = position.states.tobytes()
    with pytest.raises(IllegalActionError) as caught:
        play(position, move)
    assert position.states.tobytes() == before
    assert f"rule {caught.value.rule}" in str(caught.value)
    return caught.value.rule


def test_one_tile_starts_and_three_form_the_pool():
    view = Position(game_named("unikato"), 5).view(0)
    assert [(laid["x"], laid["y"]) for laid in view["table"]] == [(0, 0)]
    assert (len(view["pool"]), view["rack_sizes"], view["bag"]) == (3, [10, 10], 57)


def test_a_cross_that_differs_in_shape_and_size_may_not_be_laid():
    # small circle | large circle | medium cross?
    position = arranged({(0, 0): "small"}, ["large", "medium cross", SPARE])
    play(position, place("large", 1, 0))
    assert refusal(position, place("medium cross", 2, 0)) == "U4"


@pytest.mark.parametrize("second, third", [("blue", "pink"), ("grey", "black")])
def test_a_chain_may_vary_only_the_colour_or_only_the_background(second, third):
    position = arranged({(0, 0): ""}, [second, third, SPARE])
    view = play(position, place(second, 1, 0), place(third, 2, 0), END)
    assert len(view["table"]) == 3
    assert (view["to_move"], view["rack_sizes"][0]) == (1, 10)


def test_a_tile_must_fit_every_tile_that_it_touches():
    #  plain | blue
    #  grey  |  ?
    position = arranged({(0, 0): "", (1, 0): "blue", (0, 1): "grey"}, ["pink", SPARE])
    assert refusal(position, place("pink", 1, 1)) == "U4"
    assert play(position, place("pink", 2, 0))["phase"] == "chain"


def test_the_openings_are_those_drawn_in_the_source():
    position = arranged({(0, 0): "", (1, 0): "blue", (1, 1): "blue grey"}, [SPARE])
    openings = position.states[0]["openings"]
    assert openings[tile("")] == 0b11111111_11111111_00000101_00000000
    assert openings[tile("blue grey")] >> 16 & 0xFF == 0


def corner_with_bonus(*rack):
    #  plain | blue
    #  grey  | blue grey   <- connects two
    position = arranged({(0, 0): "", (1, 0): "blue", (0, 1): "grey"}, ["blue grey", *rack, SPARE])
    assert play(position, place("blue grey", 1, 1), END)["phase"] == "bonus"
    return position


def test_connecting_two_tiles_earns_one_more_chain_anywhere():
    position = corner_with_bonus("large", "large grey")
    #  large      | plain
    #  large grey | grey    <- connects two again, which earns nothing
    view = play(position, place("large", -1, 0), place("large grey", -1, 1), END)
    assert (view["to_move"], view["phase"]) == (1, "turn")


def test_the_bonus_may_be_a_swap_or_be_declined():
    assert play(corner_with_bonus(), give(SPARE), DRAW)["to_move"] == 1
    assert play(corner_with_bonus(), END)["to_move"] == 1


def test_a_swap_takes_another_pool_tile_or_draws():
    taking, drawing = (arranged({(0, 0): ""}, ["blue", SPARE], rack_size=3) for _ in range(2))
    view = play(taking, give("blue"), take(POOL[0]))
    assert tile(POOL[0]) in view["rack"] and tile("blue") in view["pool"] and len(view["pool"]) == 3
    assert len(play(drawing, give("blue"), DRAW)["pool"]) == 4


def test_the_last_tile_wins_before_any_refill():
    position = arranged({(0, 0): ""}, ["blue", "pink"])
    view = play(position, place("blue", 0, 1), place("pink", 1, 1))
    assert view["bag"] > 0 and view["winners"] == [0] and position.rewards == [1, -1]


def test_in_a_match_the_tiles_left_are_penalty_points():
    view = play(arranged({(0, 0): ""}, ["blue"], rounds=3), place("blue", 0, 1))
    assert (view["penalties"], view["round"], view["to_move"]) == ([0, 10], 1, 1)


@pytest.mark.parametrize(
    "before, move, rule",
    [
        ([], END, "U3"),
        ([], DRAW, "U3"),
        ([], take(POOL[0]), "U3"),
        ([], place("grey", 1, 0), "U3"),
        ([], give("grey"), "U3"),
        ([], place("blue", 0, 0), "U4"),
        ([], place("blue", 1, 1), "U4"),
        ([], place("blue", 10**30, 0), "U4"),
        ([], place(SPARE, 1, 0), "U4"),
        ([place("blue", 1, 0)], place("pink", -1, 0), "U5"),
        ([place("blue", 1, 0)], give("pink"), "U5"),
        ([give("blue")], take("blue"), "U7"),
        ([give("blue")], take("grey"), "U7"),
        ([give("blue")], END, "U7"),
        ([place("blue", 1, 0), END], END, "U8"),
        ([give("blue"), DRAW], take("blue"), "U8"),
    ],
)
def test_an_illegal_move_names_its_rule(before, move, rule):
    position = arranged({(0, 0): ""}, ["blue", "pink", SPARE], refill="one")
    play(position, *before)
    assert refusal(position, move) == rule


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        (place("blue", 1, 0), DRAW, "a chain goes on with another tile, or ends"),
        (give("blue"), END, "after giving a tile, take another from the pool or draw one"),
    ],
)
def test_a_move_out_of_order_is_told_what_is_due(before, move, reason):
    position = arranged({(0, 0): ""}, ["blue", "pink", SPARE])
    play(position, before)
    with pytest.raises(IllegalActionError, match=reason):
        position.action_for(move)


def test_the_bonus_is_no_free_draw():
    assert refusal(corner_with_bonus(), DRAW) == "U6"


def test_a_stalled_game_closes_the_pool():
    position = arranged({(0, 0): ""}, ["blue", SPARE], idle=10)
    play(position, give("blue"))
    assert refusal(position, take(POOL[0])) == "U10"
    assert not play(position, DRAW)["take_blocked"]


def test_without_pool_and_bag_there_is_no_swap():
    position = arranged({(0, 0): ""}, ["blue", SPARE], pool=[], empty_bag=True)
    assert refusal(position, give("blue")) == "U7"


def test_an_empty_bag_gives_nothing():
    position = arranged({(0, 0): ""}, ["blue", SPARE], empty_bag=True)
    play(position, give("blue"))
    assert refusal(position, DRAW) == "U7"


def test_each_round_is_dealt_alike_however_the_last_one_was_played():
    game = game_named("unikato-match")

    def deals(choices):
        found = {}
        for position in random_play(game, 3, choices):
            view = position.view(0)
            bag = game.secrets(position.states[0]).tolist()
            found.setdefault(view["round"], (view["table"], view["pool"], view["rack"], bag))
        return found

    assert deals(1) == deals(2)
    assert len({str(deal) for deal in deals(1).values()}) == 3


def test_every_tile_starts_equally_often():
    position, counts = Position(game_named("unikato"), 0), np.zeros(81)
    for seed in range(4050):
        position.start(seed)
        counts += position.observe(0)["observation"][position.game.layout["where"]] == 1
    assert ((counts - 50) ** 2 / 50).sum() < 125  # chi-squared, 80 degrees, p = 0.001


ROW = [((0, 0), ""), ((1, 0), "blue"), ((2, 0), "blue grey")]
TURN, CHAIN, BONUS, SWAP, REFILL = range(5)


@pytest.mark.parametrize(
    "table",
    [
        pytest.param([], id="no tile"),
        pytest.param([*ROW, ((1, 0), "blue black")], id="two in a cell"),
        pytest.param([((0, 0), ""), ((0, 0), "blue")], id="two at the origin"),
        pytest.param([*ROW, ((3, 0), "large")], id="unrelated at the end"),
        pytest.param([*ROW, ((0, 1), "grey"), ((1, 1), "black")], id="unrelated in a square"),
        pytest.param([*ROW, ((-1, 1), "pink")], id="corner to corner"),
        pytest.param([*ROW, ((80, -80), "pink")], id="far off"),
        pytest.param(ROW[1:], id="none at the origin"),
    ],
)
def test_a_table_against_the_rules_is_not_restored(table):
    game = game_named("unikato")
    assert game.restore(observation(game, ROW, [SPARE]))["table_count"] == 3
    with pytest.raises(LogikatoError, match="no position"):
        game.restore(observation(game, table, [SPARE]))


@pytest.mark.parametrize(
    "good, bad",
    [
        ({}, {"rack": [tile("large"), *[-1] * 11]}),
        ({}, {"rack": [tile(SPARE), tile("pink"), *[-1] * 10]}),
        ({}, {"y": np.arange(81) == tile("large")}),
        ({}, {"rack_sizes": [2, 10, 5, 0]}),
        ({}, {"to_move": 2}),
        ({}, {"given": tile(POOL[0])}),
        ({}, {"bonus_earned": 1}),
        ({}, {"in_bonus": 1}),
        ({"last": tile("blue")}, {"last": tile("pink")}),
        ({"phase": CHAIN, "last": tile("blue")}, {"last": -1}),
        ({"phase": CHAIN, "last": tile("blue"), "bonus_earned": 1}, {"in_bonus": 1}),
        ({"phase": BONUS, "in_bonus": 1}, {"in_bonus": 0}),
        ({"phase": SWAP, "given": tile(POOL[0])}, {"given": tile("pink")}),
        ({"phase": SWAP, "given": tile(POOL[0])}, {"given": -1}),
    ],
)
def test_an_observation_that_contradicts_itself_is_not_restored(good, bad):
    game = game_named("unikato")
    game.restore(observation(game, ROW, ["pink", SPARE], **good))
    with pytest.raises(LogikatoError, match="no position"):
        game.restore(observation(game, ROW, ["pink", SPARE], **good | bad))


def test_a_seat_with_no_legal_move_is_not_restored():
    game = game_named("unikato-boxed")
    position = next(
        position
        for seed in range(50)
        for position in random_play(game, seed)
        if position.view(0)["bag"] == 0 and position.view(0)["pool"] == []
        if 0 < len(position.view()["rack"]) < game.config.rack_size
    )
    seen = position.observe(position.to_move)["observation"]
    game.restore(seen[None])
    seen[game.layout["phase"]], seen[game.layout["bonus_earned"]] = REFILL, 0
    with pytest.raises(LogikatoError, match="no position"):
        game.restore(seen[None])
