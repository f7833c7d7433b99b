"""Positions from views: every real one comes back, and a bad one names its rule."""

import copy
import json

import numpy as np
import pytest
from logikato import LogikatoError
from logikato.encoding import Position
from logikato.errors import IllegalPositionError
from variants import CONFIGS, CORNERS, EVERY_GAME, any_legal, game_named, random_play


def real_views(game, seed, count):
    """Views from all phases, of any seat, each with the legal moves; also after a forfeit."""
    random = np.random.default_rng(seed)
    positions = [position.copy() for position in random_play(game, seed)]
    by_phase = {}
    for index in random.permutation(len(positions)):
        by_phase.setdefault(positions[index].view()["phase"], []).append(positions[index])
    for phase, found in by_phase.items():
        for position in found[:count]:
            for seat in {position.to_move or 0, int(random.integers(game.players))}:
                yield json.loads(json.dumps(position.view(seat))), position
        if phase not in ("over", "hide"):
            (given_up := found[0].copy()).forfeit()
            yield given_up.view(int(random.integers(game.players))), given_up


def as_written(view):
    """Only a view that was written by hand, and so names no game, may go without its config."""
    return {key: view[key] for key in view if key != "game"} if isinstance(view, dict) else view


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_real_view_comes_back_with_its_moves(name):
    game = game_named(name)
    has_file = "catalogue" in CORNERS.get(name, (0, {}))[1]
    for view, real in real_views(game, 1, 6):
        for config in [game] if has_file else [game, None]:
            position = Position.from_view(view if config else as_written(view), config, seed=5)
            assert position.view(view["seat"]) == view
            assert position.to_move == real.to_move
            if real.to_move == view["seat"]:
                moves, expected = position.legal_moves(), real.legal_moves()
                assert list(moves.values()) == list(expected.values())
                assert moves == expected or (config is None and name not in CONFIGS)


@pytest.mark.parametrize("name", ["three-seats", "together-votes", "intro-six"])
def test_who_began_is_worked_out(name):
    game = game_named(name)
    for seed in range(3):
        for view, real in real_views(game, seed, 2):
            if real.to_move is not None:
                assert Position.from_view(view, game).states["starter"] == real.states["starter"]


JUNK = [None, True, -1, 0, 1, 2, 3, 24, 49, 80, 200, 1 << 70, 0.5, "", "over", "vote", [], {}, [0]]


def edited(value, random):
    """A copy with one entry, at any depth, changed, dropped or repeated."""
    if not value or not isinstance(value, list | dict) or random.random() < 0.1:
        return copy.deepcopy(JUNK[random.integers(len(JUNK))])
    value = copy.copy(value)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key, kind = keys[random.integers(len(keys))], random.random()
    if kind < 0.2:
        del value[key]
    elif kind < 0.3 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = edited(value[key], random)
    return value


def unordered(value):
    return sorted(map(repr, map(unordered, value))) if isinstance(value, list) else value


@pytest.mark.parametrize("name", [*CONFIGS, "together-votes"])
def test_an_edited_view_is_taken_at_its_word_or_refused(name):
    game, random, accepted = game_named(name), np.random.default_rng(0), 0
    views = [view for view, _ in real_views(game, 2, 3)]
    for attempt in range(250):
        view = edited(views[attempt % len(views)], random)
        view, config = (view, game) if attempt % 3 else (as_written(view), None)
        try:
            position = Position.from_view(view, config)
        except LogikatoError:
            continue
        accepted += 1
        if "seat" in view:
            shown = position.view(view["seat"])
            assert all(unordered(shown[key]) == unordered(view[key]) for key in view)
        for _ in range(20):
            if position.to_move is not None:
                position.play(any_legal(position.observe(position.to_move), random))
    assert 15 < accepted < 150


def laid(*tiles):
    return [dict(zip(("tile", "x", "y"), each, strict=True)) for each in tiles]


PUZZLE = {"table": laid((0, 0, 0), (1, 1, 0)), "rack": [5, 2], "pool": [40]}
STONES = Position("logofix-solo", 0).view()["stones"]
FIFTY = Position("logofix-intro", 0).view()["stones"]
QUESTION = next(iter(Position("logofix-solo", 0).legal_moves().values()))["question"]
YES = [{"question": QUESTION, "answer": True}]


def test_a_written_unikato_puzzle_can_be_won():
    position = Position.from_view(PUZZLE | {"rack": np.array([5, 2])})
    view = position.view()
    assert position.game.config.name == "unikato"
    assert (view["rack"], view["rack_sizes"], view["bag"]) == ([2, 5], [2, 10], 66)
    for tile, x in ((2, 2), (5, 3)):
        position.play(position.action_for({"move": "place", "tile": tile, "x": x, "y": 0}))
    assert position.rewards == [1, -1]
    assert Position.from_view(PUZZLE | {"bag": 73}).view()["rack_sizes"] == [2, 3]
    racks = {tuple(Position.from_view(PUZZLE, seed=seed).view(1)["rack"]) for seed in (0, 0, 1)}
    assert len(racks) == 2


@pytest.mark.parametrize(("turns_left", "turns"), [(3, 12), (40, 40)])
def test_a_written_solo_puzzle_gets_enough_turns(turns_left, turns):
    position = Position.from_view(PUZZLE | {"turns_left": turns_left})
    assert position.game.config.turns == turns
    assert position.view()["turns_left"] == turns_left


@pytest.mark.parametrize("asked", [3, None, [3], [None]])
def test_malformed_open_questions_are_explained(asked):
    with pytest.raises(LogikatoError, match="asked"):
        Position.from_view({"stones": STONES, "may_say": True, "asked": asked})


def test_written_answers_sort_the_stones_out():
    position = Position.from_view({"stones": STONES, "asked": YES})
    catalogue = position.game.catalogue
    ruling = catalogue.ruling[:, catalogue.questions.index(QUESTION)]
    expected = [at for at, stone in enumerate(STONES) if ruling[catalogue.stones.index(stone)]]
    assert position.view()["remaining"] == expected


@pytest.mark.parametrize(
    ("view", "config", "to_move"),
    [
        (PUZZLE | {"rack_sizes": [2, 4, 4]}, "unikato-3p", 0),
        (PUZZLE | {"phase": "refill", "seat": 1}, "unikato-boxed", 1),
        (PUZZLE | {"round": 1}, "unikato-match", 0),
        ({"stones": STONES, "remaining": [3, 4]}, "logofix-solo", 0),
        ({"stones": STONES, "players": 2, "seat": 0}, "logofix-duel", 0),
        ({"stones": STONES, "hidden": 7}, "logofix", 1),
        ({"stones": STONES, "phase": "hide"}, "logofix", 0),
        ({"stones": FIFTY, "shown": 3}, "logofix-together", 0),
        ({"stones": FIFTY, "kept": [[1], [2], [3]]}, "logofix-intro", 0),
    ],
)
def test_the_plainest_config_is_chosen(view, config, to_move):
    position = Position.from_view(view)
    assert position.game.config == game_named(config).config and position.to_move == to_move


@pytest.mark.parametrize(
    ("rule", "config", "changes"),
    [
        ("U1", None, {"rack": [1]}),
        ("U1", None, {"pool": [81]}),
        ("U1", None, {"known": [[], [5]]}),
        ("U2", None, {"bag": 0}),
        ("U2", None, {"rack_sizes": [3, 10]}),
        ("U2", "unikato", {"rack": list(range(2, 13))}),
        ("U2", "unikato", {"players": 3}),
        ("U2", None, {"table": laid((0, 1, 1))}),
        ("U4", None, {"table": laid((0, 0, 0), (4, 1, 0))}),
        ("U4", None, {"table": laid((0, 0, 0), (1, 0, 0))}),
        ("U4", None, {"table": laid((0, 0, 0), (1, 500, 0))}),
        ("U5", None, {"phase": "chain"}),
        ("U5", None, {"phase": "chain", "last": 40}),
        ("U6", None, {"bonus_earned": True}),
        ("U7", None, {"phase": "swap"}),
        ("U7", None, {"phase": "swap", "given": [2]}),
        ("U8", "unikato", {"phase": "refill"}),
        ("U9", None, {"rack": []}),
        ("U9", None, {"winners": [0]}),
        ("U10", None, {"idle": 3, "take_blocked": True}),
        ("U11", None, {"penalties": [4, 0]}),
        ("L1", None, {"stones": ["no such stone", *STONES[1:]]}),
        ("L1", None, {"asked": [{"question": "what", "answer": True}]}),
        ("L2", None, {"stones": [STONES[1], *STONES[1:]]}),
        ("L2", None, {"stones": STONES[1:]}),
        ("L2", "awkward-votes", {"stones": [f"s{n}" for n in (28, *range(24))]}),
        ("L3", "logofix", {"hidden": 3, "hider": 0, "seat": 1}),
        ("L3", "logofix", {"hidden": 3, "remaining": [1, 2]}),
        ("L3", "logofix", {"phase": "hide", "asked": YES}),
        ("L4", None, {"asked": YES * 2}),
        ("L5", None, {"asked": YES, "remaining": list(range(25))}),
        ("L5", None, {"remaining": [3, 25]}),
        ("L6", None, {"remaining": [3]}),
        ("L7", "logofix", {"spared": [3]}),
        ("L8", "logofix", {"hider": 1, "asker": 1}),
        ("L9", "logofix", {"chips": [1, 0, 0, 0]}),
        ("L10", "logofix-duel", {"variant": "solo"}),
        ("L11", None, {"picks": [None]}),
        ("L12", None, {"stones": FIFTY, "shown": 3, "picks": [3, None, None], "seat": 1}),
        ("L13", None, {"stones": FIFTY, "shown": 3, "kept": [[1, 2], [], []]}),
        ("L14", None, {"stones": FIFTY, "kept": [[1, 2], [], []]}),
    ],
)
def test_a_bad_view_names_its_rule(rule, config, changes):
    view = (PUZZLE if rule[0] == "U" else {"stones": STONES}) | changes
    with pytest.raises(IllegalPositionError) as raised:
        Position.from_view(view, config and game_named(config))
    assert raised.value.rule == rule


@pytest.mark.parametrize(
    ("view", "message"),
    [
        (PUZZLE | {"racks": []}, "unknown key 'racks'; the nearest is 'rack'"),
        (PUZZLE | {"table": [{"tiel": 0}]}, r"table\[0\].tiel'; the nearest is 'tile'"),
        (PUZZLE | {"rack": [2.0]}, r"rack\[0\]=2.0 is not valid"),
        (PUZZLE | {"phase": "chian"}, "the nearest is 'chain'"),
        ({"table": PUZZLE["table"]}, "'rack' is missing"),
        (Position("logofix", 0).view(), "a position of 'logofix', not of 'unikato'"),
        ("table", "expected keys with values"),
    ],
)
def test_a_malformed_view_is_explained(view, message):
    with pytest.raises(LogikatoError, match=message):
        Position("unikato", 0).set_up(view)
