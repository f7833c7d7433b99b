"""The compiled rules against the plain references.

benchmarks/checks/rules_agreement.py runs the same comparison for longer.
"""

from collections import Counter

import pytest
import reference_check as check
import reference_unikato
from hypothesis import given, settings
from hypothesis import strategies as st
from logikato.encoding import load_game
from variants import EVERY_GAME, game_named

few_examples = settings(max_examples=10, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**63 - 1)


def missing(events, *wanted):
    return [event for event in wanted if not events[event]]


def events_of(name, mix, games):
    return sum((check.compare_game(game_named(name), s, mix) for s in range(games)), Counter())


@pytest.mark.parametrize("name", EVERY_GAME)
def test_every_position_agrees(name):
    assert check.compare(game_named(name), 300, first_seed=1)["moves"] >= 300


def test_bonus_and_going_out_agree():
    events = events_of("unikato-boxed", check.EVEN, 3) + events_of("rack-3", check.LAYING, 3)
    assert not missing(events, "bonus place", "bonus give", "bonus end", "refill after a swap")
    assert not missing(events, "out, bag full", "out, bag empty")


def test_passes_agree():
    assert events_of("rack-3-boxed", check.EMPTYING_THE_POOL, 8)["pass"]


def test_stalemates_agree():
    events = events_of("rack-12", check.STALLING, 1) + events_of("rack-12", check.DAWDLING, 8)
    events += events_of("unikato-match", check.EMPTYING_THE_BAG, 1)
    assert not missing(events, "pool closed", "match tied")
    assert not missing(events, "blocked, fewest", "blocked, last layer", "blocked, shared")


def test_the_endings_of_play_for_points_agree():
    events = events_of("points-match", check.LAYING, 3) + events_of("unikato-solo", check.EVEN, 1)
    events += events_of("points-boxed", check.LAYING, 6) + events_of("solo-long", check.LAYING, 2)
    events += events_of("points-boxed", check.DAWDLING, 1)
    assert not missing(events, "rack laid for points", "out, bag empty", "out of turns")
    assert not missing(events, "blocked, last layer", "points tied")


def test_votes_and_ties_agree():
    events = check.compare(game_named("logofix-vote"), 1200)
    events += check.compare(game_named("tiny-duel"), 600)
    assert not missing(events, "spared", "spared, then at stake again", "removed by vote")
    assert not missing(events, "vote tied", "found by vote", "answer against the ruling")
    assert not missing(events, "found by a no", "found by a yes", "named wrongly", "named rightly")
    assert not missing(events, "round tied", "some tied", "all tied")


def test_the_endings_of_what_belongs_together_agree():
    events = check.compare(game_named("together-votes"), 500)
    events += check.compare(game_named("together-long"), 1)
    assert not missing(events, "accepted", "rejected", "too broad", "vote tied")
    assert not missing(events, "goal reached", "middle ran out", "some tied")


@few_examples
@pytest.mark.parametrize("goal", ["out", "points"])
@given(st.integers(2, 4), st.integers(3, 12), st.sampled_from(["full", "one"]), seeds)
def test_any_unikato_options_agree(goal, players, rack_size, refill, seed):
    options = {"goal": goal, "players": players, "rack_size": rack_size, "refill": refill}
    game = load_game("unikato", first_player="random", **options)
    assert check.compare_game(game, seed, check.EVEN)["games"] == 1


@few_examples
@given(st.sampled_from(["main", "together"]), st.integers(3, 6), st.booleans(), seeds)
def test_any_logofix_options_agree(variant, players, voting, seed):
    options = {"variant": variant, "players": players, "disputes": "vote" if voting else "settled"}
    game = load_game("logofix", first_player="random", **options)
    assert check.compare_game(game, seed)["games"] == 1


def test_the_comparison_notices_another_rule(monkeypatch):
    monkeypatch.setattr(reference_unikato, "around", lambda cell: [(cell[0] + 1, cell[1])])
    with pytest.raises(AssertionError, match="seed 1, after"):
        check.compare_game(game_named("unikato"), 1)
