"""What the hosts say about a move agrees with what the rules did."""

import random
import re

import pytest
from logikato.encoding import load_game
from logikato.play.hosts import host_of
from logikato.play.live_game import LiveGame
from logikato.rendering import render_text
from staged_games import LAYING, emptying_the_bag, preferring


def outcomes(config, games, script=None, **options):
    """Each move's outcome for seat 0, its lines in English, and that seat's views around it."""
    host = host_of(load_game(config, **options))
    choices = random.Random(0)
    for seed in range(games):
        live = LiveGame(host, seed, [0])
        while live.to_move is not None:
            before = live.views[0]
            moves = [*live.position.legal_moves().values()]
            move = script(before, moves) if script else choices.choice(moves)
            live.play(live.position.action_for(move))
            outcome = live.events(0)[-1]["outcome"]
            lines = host.result_lines(outcome, "en")
            assert len(host.result_lines(outcome, "de")) == len(lines)
            yield outcome, lines, before, live.views[0]


def by_seat(numbers):
    return ", ".join(f"Player {seat} ({number})" for seat, number in enumerate(numbers))


def lays_once_then_stalls(view, moves):
    has_laid = view["laid_at"][view["to_move"]] > 0
    return preferring("end", "give" if has_laid else "place", "give", "draw")(view, moves)


@pytest.mark.parametrize(
    ("script", "cause", "names_tie_break"),
    [
        (LAYING, "laid their last tile", False),
        (lays_once_then_stalls, "stalemate", True),
        (emptying_the_bag, "stalemate", False),  # Nobody has laid a tile, so all share the win.
    ],
)
def test_a_round_of_unikato_ends_with_its_cause_and_the_racks(script, cause, names_tie_break):
    *earlier, (_, lines, _, after) = outcomes("unikato-3p", 1, script)
    assert not any(lines for _, lines, _, _ in earlier)
    (line,) = lines
    assert cause in line and line.endswith(f"Tiles left: {by_seat(after['rack_sizes'])}")
    assert ("In a tie" in line) == names_tie_break


@pytest.mark.parametrize("script", [LAYING, emptying_the_bag])
def test_a_match_of_unikato_tells_its_rounds_from_the_whole(script):
    ends = [told for told in outcomes("unikato-match", 1, script, rounds=2) if told[1]]
    for number, (_, (of_round, standings), before, after) in enumerate(ends, start=1):
        left = [new - old for new, old in zip(after["penalties"], before["penalties"], strict=True)]
        assert of_round.startswith(f"Round {number}: ") and of_round.endswith(by_seat(left))
        assert "win" not in of_round
        assert standings.endswith(by_seat(after["penalties"]))
        assert ("win the match" in standings) == (number == 2)
    assert len(ends) == 2 and "match" in render_text(after).splitlines()[1]


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_game_for_points_explains_an_emptied_rack_and_ends_with_the_points(rounds):
    emptied = 0
    for _, lines, before, after in outcomes(
        "unikato-points", 1, LAYING, rack_size=3, rounds=rounds
    ):
        if lines and "emptied their rack" in lines[0]:
            assert before["bag"] > 0 and after["to_move"] != before["to_move"]
            emptied += 1
        assert not re.search("fewest|Tiles left|enalty", " ".join(lines))
    assert emptied and lines[-1].endswith(by_seat(after["points"]))
    assert ("match" in lines[-1]) == (rounds > 1)


@pytest.mark.parametrize(
    ("turns", "script", "cause"),
    [
        (3, LAYING, "That was the last turn."),
        (100, LAYING, "Player 0 laid their last tile."),
        (100, emptying_the_bag, "It is a stalemate"),
    ],
)
def test_a_solo_game_of_unikato_says_why_it_ended(turns, script, cause):
    *_, (_, lines, _, after) = outcomes("unikato-solo", 1, script, turns=turns)
    assert len(lines) == 1 and lines[0].startswith(cause)
    assert f"Game over. Tiles laid: {len(after['table']) - 1}" in render_text(after)


def test_a_duels_point_goes_to_the_fewer_red_chips_that_are_reported():
    verdicts = []
    for outcome, lines, before, after in outcomes("logofix-duel", 4):
        if len(lines) > 1:
            finding, verdict, standings = lines
            first, second = outcome["red_chips"]
            winner = f"Player {int(second < first)} wins the round."
            assert finding.startswith(f"Round {before['round'] + 1}: ")
            assert verdict.startswith("The round is a tie" if first == second else winner)
            assert verdict.endswith(f"Red chips: {by_seat([first, second])}.")
            assert standings.endswith(by_seat(after["points"]))
            assert ("win the match" in standings) == (after["phase"] == "over")
            verdicts.append(verdict.partition(".")[0])
    assert len(verdicts) == 4 * 5 and len(set(verdicts)) == 3


def test_every_vote_gets_a_result_that_names_its_stones_and_claims_no_tie():
    catalogue = load_game("logofix-vote").catalogue
    results = set()
    for _, lines, before, after in outcomes("logofix-vote", 6):
        is_decided = before["phase"] == "vote" and after["phase"] != "vote"
        assert (bool(lines) and lines[0].startswith("The vote")) == is_decided
        if is_decided:
            position = before["at_stake"][0]
            assert catalogue.stone_name(before["stones"][position]) in lines[0]
            assert ("spares" in lines[0]) == (position in after["spared"])
            assert not re.search(r"\ba tie\b", lines[0])
            results.add("spares" in lines[0])
        if after["phase"] == "over":
            assert lines[-1] == f"The most chips win the match: {by_seat(after['chips'])}"
    assert results == {True, False}


@pytest.mark.parametrize("disputes", ["settled", "vote"])
def test_a_rejected_reason_is_named_with_its_flaw_and_a_caution_never_errs(disputes):
    host = host_of(load_game("logofix-together", disputes=disputes))
    flaws = set()
    for outcome, lines, before, after in outcomes("logofix-together", 4, disputes=disputes):
        if before["phase"] == "pick":
            continue
        reason = after["last_reason"]
        question = host.game.catalogue.question_text(reason["question"])
        assert ("flaw" in outcome) == (reason["accepted"] is False)
        if "flaw" in outcome:
            assert question in lines[0] and not re.search(r"\ba tie\b", lines[0])
            flaws.add(outcome["flaw"])
        if after["phase"] == "vote":
            assert question in host.typing_hint(after, "en")
        if reason["question"] in host.cautions(before).get("too_broad", ()):
            assert outcome["flaw"] in ("untrue", "too broad")
    assert flaws == {"untrue", "too broad"} | ({"outvoted"} if disputes == "vote" else set())
