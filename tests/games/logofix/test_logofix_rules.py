"""The examples of LogoFix's rule book, the deal (L2), chance, and what illegal moves are told."""

import os
from itertools import combinations, pairwise
from pathlib import Path

import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.encoding import Position, load_game
from reference_check import Chance, compare, knowledge_of
from variants import binary_codes, game_named, random_play, write_catalogue

ROOT = Path(__file__).parents[3]
INTEL = Path(os.environ.get("LOGIKATO_INTEL218", ROOT.parent / "shared/data/intel218/intel218.csv"))

GRID = [
    *("elephant", "cat", "dog", "bee", "fish"),
    *("doll", "ball", "piano", "drum", "airplane"),
    *("tree", "apple", "bread", "sun", "mountain"),
    *("spoon", "knife", "lamp", "toilet", "refrigerator"),
    *("bridge", "candle", "soap", "cactus", "door"),
]
ANIMALS = GRID[:5]


def dealt(config, stones=GRID, seed=0, **options):
    position = Position(load_game(config, **options), seed)
    names = position.game.catalogue.stones
    stones = [*stones, *(name for name in names if name not in stones)]
    count = position.game.stone_count
    position.states["stones"][0, :count] = [names.index(name) for name in stones[:count]]
    position.refresh()
    return position


def at(kind, stone):
    return {"move": kind, "position": GRID.index(stone)}


def ask(question):
    return {"move": "ask", "question": question}


def reason(question):
    return {"move": "reason", "question": question}


def vote(yes):
    return {"move": "vote", "yes": yes}


def play(position, *moves):
    for move in moves:
        position.play(position.action_for(move))
    return position.view()


def named(view, key):
    return [view["stones"][position] for position in view[key]]


def refusal(position, move):
    before = position.states.tobytes()
    with pytest.raises(IllegalActionError) as caught:
        play(position, move)
    assert position.states.tobytes() == before
    return caught.value.rule


# With the chip under the cat or the dog, these leave just the two.
DOWN_TO_TWO = [ask("mammal"), ask("fur")]


@pytest.mark.parametrize(
    "question", ["grows", "flies", "soft", "bigger_than_cat", "sport", "household", "man_made"]
)
def test_the_rule_books_questions_can_be_asked(question):
    view = play(dealt("logofix"), at("hide", "cat"), ask(question))
    assert view["asked"][0]["question"] == question and 0 < len(view["remaining"]) < 25


def test_chip_under_the_elephant_so_all_but_the_animals_go_and_the_same_seat_asks():
    view = play(dealt("logofix"), at("hide", "elephant"), ask("animal"))
    assert (named(view, "remaining"), view["to_move"]) == (ANIMALS, 1)
    assert view["stones"] == GRID  # nothing moves


def test_chip_under_the_doll_so_the_animals_go_and_the_next_seat_asks():
    view = play(dealt("logofix"), at("hide", "doll"), ask("animal"))
    assert (named(view, "remaining"), view["to_move"]) == (GRID[5:], 2)


def test_the_hider_is_skipped():
    position = dealt("logofix", players=3)
    assert play(position, at("hide", "doll"), ask("animal"), ask("plant"))["to_move"] == 1


def test_is_it_the_cat_is_allowed_only_with_two_stones_left():
    position = dealt("logofix")
    play(position, at("hide", "cat"))
    assert refusal(position, at("name", "cat")) == "L4"
    assert named(play(position, *DOWN_TO_TWO), "remaining") == ["cat", "dog"]
    view = play(position, at("name", "cat"))
    assert (view["chips"], view["hider"], view["phase"]) == ([0, 1, 0, 0], 1, "hide")
    assert len(view["remaining"]) == 25 and not set(view["stones"]) & set(GRID)


def test_a_no_that_leaves_one_stone_finds_the_chip_too():
    view = play(dealt("logofix"), at("hide", "cat"), *DOWN_TO_TWO, at("name", "dog"))
    assert view["chips"] == [0, 1, 0, 0] and view["last_found"] == {"seat": 1, "stone": "cat"}


@pytest.mark.parametrize("ballots, stay", [("yynn", True), ("ynnn", True), ("yyyn", False)])
def test_can_you_play_with_dog_cat_piano_and_drum(ballots, stay):
    disputed = {"dog", "cat", "piano", "drum"}
    for seed in range(500):  # until the hider thinks that one can play with none of them
        position = dealt("logofix-vote", seed=seed)
        view = play(position, at("hide", "ball"), ask("play"))
        if set(named(view, "at_stake")) == disputed:
            break
    assert set(named(view, "at_stake")) == disputed and "knife" not in named(view, "remaining")
    view = play(position, *(vote(ballot == "y") for ballot in ballots))
    assert disputed & set(named(view, "remaining")) == (disputed if stay else set())
    assert set(named(view, "spared")) == (disputed if stay else set())


def test_in_a_duel_each_no_costs_a_red_chip_and_fewer_win_the_round():
    position = dealt("logofix-duel")
    view = play(position, at("hide", "cat"), ask("plant"))
    assert (view["to_move"], view["red_chips"]) == (1, [0, 1])
    view = play(position, *DOWN_TO_TWO, at("name", "dog"))
    assert (view["hider"], view["red_chips"], view["round"]) == (1, [0, 2], 0)
    position.states["stones"] = dealt("logofix-duel").states["stones"]
    position.refresh()
    view = play(position, at("hide", "dog"), *DOWN_TO_TWO, at("name", "dog"))
    assert (view["points"], view["red_chips"], view["round"]) == ([1, 0], [0, 0], 1)
    assert view["rounds"] == 5


def showing(position, stone):
    state = position.states[0]
    state["remaining"] = (state["remaining"] | 1 << int(state["shown"])) & ~(1 << GRID.index(stone))
    state["shown"] = GRID.index(stone)
    position.refresh()


def test_a_matching_stone_is_kept_another_returns_and_two_win():
    stones = [*GRID, *logikato.load_catalogue().stones[:-26:-1]]
    position = dealt("logofix-together", list(dict.fromkeys(stones)))
    showing(position, "cat")
    play(position, at("pick", "dog"), at("pick", "spoon"), at("pick", "bee"))
    view = play(position, reason("fur"), reason("animal"), reason("animal"))
    assert view["kept"] == [[GRID.index("dog")], [], [GRID.index("bee")]]
    assert "spoon" in named(view, "remaining") and "cat" not in named(view, "remaining")
    showing(position, "piano")
    play(position, at("pick", "drum"), at("pick", "spoon"), at("pick", "tree"))
    view = play(position, reason("instrument"), reason("instrument"), reason("instrument"))
    assert view["winners"] == [0] and position.rewards == [1, -0.5, -0.5]


def test_after_the_introduction_everyone_has_three_stones():
    position = dealt("logofix-intro", players=2)
    play(position, at("pick", "cat"), at("pick", "spoon"))
    play(position, at("pick", "dog"), reason("pet"), at("pick", "knife"), reason("kitchen"))
    view = play(position, at("pick", "fish"), reason("pet"), at("pick", "sun"), reason("kitchen"))
    assert [len(stones) for stones in view["kept"]] == [3, 3]
    assert position.rewards == [0.75, 0.75]


HIDDEN = [at("hide", "cat")]


@pytest.mark.parametrize(
    "config, before, move, rule",
    [
        ("logofix", [], ask("animal"), "L3"),
        ("logofix", [], {"move": "hide", "position": 25}, "L3"),
        ("logofix", HIDDEN, at("hide", "dog"), "L4"),
        ("logofix", HIDDEN, vote(True), "L4"),
        ("logofix", HIDDEN, ask("Is it red?"), "L1"),
        ("logofix", [*HIDDEN, ask("animal")], ask("animal"), "L4"),
        ("logofix", [*HIDDEN, ask("animal")], ask("wheels"), "L4"),
        ("logofix", [*HIDDEN, *DOWN_TO_TWO], at("name", "doll"), "L4"),
        ("logofix-vote", [at("hide", "ball"), ask("play")], ask("animal"), "L7"),
        ("logofix-together", [], reason("animal"), "L12"),
        ("logofix-together", [at("pick", "cat")], at("pick", "cat"), "L12"),
        ("logofix-intro", [at("pick", "cat")], at("pick", "cat"), "L14"),
    ],
)
def test_an_illegal_move_names_its_rule(config, before, move, rule):
    position = dealt(config)
    play(position, *before)
    assert refusal(position, move) == rule


def deals_of(game, seed, luck=None):
    hiding = (p for p in random_play(game, seed, luck) if p.view()["phase"] == "hide")
    return [position.view()["stones"] for position in hiding]


def own_game(folder, agreement, config="logofix-duel"):
    return load_game(config, catalogue=write_catalogue(folder / "own.csv", agreement))


@pytest.mark.parametrize(
    "kinds, reused",
    [
        (range(25), 25),
        (range(37), 13),
        (range(50), 0),
        ([*range(25), *range(25)], 0),  # twins, which are never dealt together
        ([*range(25), *range(10)], 15),
        ([*range(24), *[24] * 400], 24),
    ],
)
def test_a_deal_is_separable_and_reuses_no_more_stones_than_it_must(tmp_path, kinds, reused):
    game = own_game(tmp_path, binary_codes(kinds, 6))
    for seed in range(3):
        deals = deals_of(game, seed)
        assert {len(set(one) & set(other)) for one, other in pairwise(deals)} == {reused}
        assert all(len({kinds[int(stone[1:])] for stone in deal}) == 25 for deal in deals)
        assert len(set(map(tuple, deals))) == 10


def test_stones_that_clash_with_all_others_do_not_spoil_a_deal(tmp_path):
    game = own_game(tmp_path, np.vstack([binary_codes(range(25), 5), np.full((500, 5), 0.6)]))
    for deal in deals_of(game, 0):
        assert all(knowledge_of(game.catalogue).separable(*pair) for pair in combinations(deal, 2))


def test_a_catalogue_that_cannot_fill_a_deal_is_refused(tmp_path):
    with pytest.raises(LogikatoError, match=r"no 25 stones.*at most 24"):
        own_game(tmp_path, binary_codes(np.arange(60) % 24, 5))
    assert own_game(tmp_path, binary_codes(np.arange(50) % 2, 1), "logofix-intro").players == 3
    with pytest.raises(LogikatoError, match=r"needs 50 stones.*has 49"):
        own_game(tmp_path, binary_codes(range(49), 6), "logofix-together")


def test_stones_and_opinions_do_not_depend_on_play():
    def chance(luck):
        return [
            (view["stones"], Chance(position).opinions(view["hider"]))
            for position in random_play(game_named("logofix-vote"), 7, luck)
            if (view := position.view())["phase"] == "hide"
        ]

    assert chance(1) == chance(2) and len(chance(1)) == 4


def test_opinions_are_drawn_with_the_agreement():
    game, said = game_named("awkward-votes"), {0.26: [], 0.5: [], 0.51: [], 0.74: []}
    for seed in range(40):
        position = Position(game, seed)
        for (place, question), yes in Chance(position).opinions(0).items():
            stone = position.states["stones"][0, place]
            said[game.catalogue.agreement[stone, int(question[1:])]].append(yes)
    for share, opinions in said.items():
        assert np.mean(opinions) == pytest.approx(share, abs=0.04)


@pytest.mark.parametrize(
    "config, field, values, limit",  # chi-squared at p = 0.001
    [
        ("logofix-solo", "hidden", 25, 52),
        ("logofix-together", "shown", 50, 86),
        ("intro-six", "starter", 6, 21),
    ],
)
def test_chance_is_uniform(config, field, values, limit):
    position, counts = Position(game_named(config), 0), np.zeros(values)
    for seed in range(100 * values):
        position.start(seed)
        counts[position.states[field][0]] += 1
    assert ((counts - 100) ** 2 / 100).sum() < limit


@pytest.mark.skipif(not INTEL.exists(), reason="set LOGIKATO_INTEL218 to the Intel-218 table")
@pytest.mark.parametrize("config", ["logofix-vote", "logofix-solo", "logofix-together"])
def test_the_intel_218_table_plays(config):
    env = logikato.make(config, catalogue=INTEL, scale="1-5")
    assert len(env.game.catalogue.stones) > 900
    assert compare(env.game, 150)["games"] >= 1
    agent = logikato.make_agent("best", env, seed=0)
    env.reset(seed=0)
    for _ in env.agent_iter(5000):
        observation, _, over, _, _ = env.last()
        env.step(None if over else agent.act(observation))
    assert not env.agents
