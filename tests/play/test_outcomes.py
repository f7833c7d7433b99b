"""What the hosts say about a move agrees with what the rules did."""

import random

import pytest
from logikato.encoding import load_game
from logikato.play.hosts import host_of
from logikato.play.live_game import LiveGame
from staged_games import LAYING, preferring


def outcomes(config, games, script=None, **options):
    """Each move's outcome for seat 0, with the live game and that seat's view before it."""
    host, choices = host_of(load_game(config, **options)), random.Random(0)
    for seed in range(games):
        live = LiveGame(host, seed, [0])
        while live.to_move is not None:
            before, moves = live.views[0], [*live.position.legal_moves().values()]
            move = script(before, moves) if script else choices.choice(moves)
            live.play(live.position.action_for(move))
            outcome = live.events(0)[-1]["outcome"]
            assert len({len(host.result_lines(outcome, each)) for each in ("en", "de")}) == 1
            yield outcome, live, before


def test_a_round_of_unikato_names_the_winners_that_the_rules_name():
    def lays_once_then_stalls(view, moves):
        has_laid = view["laid_at"][view["to_move"]] > 0
        return preferring("end", "give" if has_laid else "place", "give", "draw")(view, moves)

    kinds = set()
    for script in (LAYING, lays_once_then_stalls):
        for outcome, live, _ in outcomes("unikato-3p", 2, script):
            assert ("ended" in outcome) == (live.to_move is None)
            if ended := outcome.get("ended"):
                view = live.views[0]
                assert (ended["winners"], ended["left"]) == (view["winners"], view["rack_sizes"])
                kinds.add((ended["is_stalemate"], ended["is_tie_broken"]))
    assert kinds >= {(False, False), (True, True)}


def test_a_duels_point_goes_to_the_fewer_red_chips_that_are_reported():
    winners = []
    for outcome, _, _ in outcomes("logofix-duel", 4):
        if "ended" in outcome:
            first, second = outcome["red_chips"]
            winners.append(outcome["ended"]["winner"])
            assert winners[-1] == (None if first == second else int(second < first))
    assert len(winners) == 4 * 5 and set(winners) == {0, 1, None}


def test_every_vote_gets_a_result_that_names_its_stones_apart_from_the_last_ballot():
    seen = set()
    for outcome, live, before in outcomes("logofix-vote", 6):
        is_decided = before["phase"] == "vote" and live.views[0]["phase"] != "vote"
        assert ("removed" in outcome) == is_decided
        if is_decided:
            stone = before["stones"][before["at_stake"][0]]
            assert live.game.catalogue.stone_name(stone) in live.host.result_lines(outcome, "en")[0]
            assert live.host.outcome_text(outcome, "en") == ""
            assert outcome["removed"] != (before["at_stake"][0] in live.views[0]["spared"])
            seen.add(outcome["removed"])
    assert seen == {True, False}


@pytest.mark.parametrize("disputes", ["settled", "vote"])
def test_every_rejected_reason_has_one_cause_and_a_caution_never_errs(disputes):
    seen = set()
    for outcome, live, before in outcomes("logofix-together", 4, disputes=disputes):
        causes = outcome.keys() & {"untrue", "too_broad", "by_vote"}
        if outcome.get("accepted") is False:
            assert len(causes) == 1
            seen |= causes
        if outcome.get("question") in live.host.cautions(before).get("too_broad", ()):
            assert causes in ({"untrue"}, {"too_broad"})
    assert seen >= {"untrue", "too_broad"} and ("by_vote" in seen) == (disputes == "vote")
