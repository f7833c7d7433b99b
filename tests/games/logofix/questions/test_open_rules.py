"""Rule L15 against the plain reference, and what a game with open questions refuses."""

import pickle
import random
from collections import Counter

import logikato
import numpy as np
import pytest
from logikato.encoding import Position, load_game
from logikato.errors import IllegalActionError, LogikatoError
from logikato.evaluation.records import Record, check
from logikato.games.logofix.questions.open_game import MAX_QUESTIONS_A_DEAL
from reference_check import key_of, reference_of

ASKING_CONFIGS = ["logofix", "logofix-vote", "logofix-duel", "logofix-solo"]


def open_position(config="logofix-solo", seed=0, **options):
    position = Position(load_game(config, questions="open", **options), seed)
    if position.view()["phase"] == "hide":
        position.play(position.action_for({"move": "hide", "position": 3}))
    return position


def any_move(reference, luck):
    def some(positions):
        share = luck.choice([0, 0.2, 0.5, 0.5, 0.8, 1])
        return [each for each in sorted(positions) if luck.random() < share]

    if reference.phase == "judge":
        refusal = {"move": "refuse", "reason": "cannot"}
        return (
            refusal if luck.random() < 0.2 else {"move": "rule", "yes": some(reference.remaining)}
        )
    if reference.phase == "object":
        return {"move": "object", "positions": some(reference.leaving) * (luck.random() < 0.3)}
    if reference.phase != "ask" or luck.random() < 0.3:
        return luck.choice(reference.moves())
    rulings = [{"refused": "cannot"}, *[{"yes": some(reference.remaining)}] * 2]
    if reference.hider is not None:
        rulings += [{}] * 2
    if reference.config.disputes == "vote":
        rulings += [{"yes": some(reference.remaining), "disputed": some(reference.remaining)}]
    return {"move": "say", "text": f"Is it {luck.random()}?", **luck.choice(rulings)}


def compare_open_game(game, seed):
    position, luck = Position(game, seed), random.Random(seed)
    reference, actions, returns = reference_of(position), [], np.zeros(game.players)
    while True:
        assert position.to_move == reference.to_move
        for seat in range(game.players):
            view, expected = position.view(seat), reference.view(seat)
            assert {key: view[key] for key in expected} == expected, (seed, actions)
        if reference.to_move is None:
            check(Record.of(game, seed, ["any"] * game.players, actions, returns))
            return reference.events + Counter(moves=len(actions))
        legal = position.legal_moves().values()
        assert set(map(key_of, legal)) == set(map(key_of, reference.moves()))
        move = any_move(reference, luck)
        actions.append(position.action_for(move))
        paid, rewards = position.play(actions[-1]), reference.play(move)
        assert position.rewards == rewards and paid == any(rewards)
        returns += rewards


@pytest.mark.parametrize("config", ASKING_CONFIGS)
def test_open_games_agree_with_the_reference(config):
    game, events = load_game(config, questions="open"), Counter()
    wanted = {"open yes", "open no", "no split", "found by a no"}
    wanted |= {"refused by the hider"} if game.players > 1 else set()
    wanted |= {"objected to", "spared", "removed by vote"} if "vote" in config else set()
    for seed in range(1, 30):
        events += compare_open_game(game, seed)
        if events["moves"] > 200 and wanted <= events.keys():
            break
    assert wanted <= events.keys()


@pytest.mark.parametrize("config", ASKING_CONFIGS)
def test_numbered_play_is_the_same_game_as_without_open_questions(config):
    usual, open_ = (Position(load_game(config, questions=q), 5) for q in ("catalogue", "open"))
    luck = random.Random(0)
    while (seat := usual.to_move) is not None:
        for key, array in usual.observe(seat).items():
            assert np.array_equal(array, open_.observe(seat)[key])
        action = luck.choice(list(usual.legal_moves()))
        assert (usual.play(action), usual.rewards) == (open_.play(action), open_.rewards)
    assert open_.to_move is None


def true_of(position, question):
    catalogue, view = position.game.catalogue, position.view()
    column = catalogue.agreement[:, catalogue.questions.index(question)]
    return {p for p in view["remaining"] if column[catalogue.stones.index(view["stones"][p])] > 0.5}


def test_the_catalogue_rules_on_wordings_negations_and_pairs():
    position = open_position()
    animal, metal, everything = true_of(position, "animal"), true_of(position, "metal"), range(25)
    for text, yes in {
        "Gehört es zu den Tieren?": animal,
        "Is it not an animal?": set(everything) - animal,
        "Ist es kein Tier?": set(everything) - animal,
        "Is it an animal or made of metal?": animal | metal,
        "Is it made of metal and not an animal?": metal - animal,
    }.items():
        assert position.packed_action(text) == {"move": "say", "text": text, "yes": sorted(yes)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Would a pirate want it?", "catalogue"),
        ("Is it green?", "colour"),
        ("Is it a golden retriever?", "catalogue"),
        (f"Is it the {Position('logofix-solo', 0).view()['stones'][0]}?", "names_stone"),
        ("Is it an animal and not an animal?", "split"),
    ],
)
def test_a_refused_question_costs_nothing(text, reason):
    position = open_position()
    before = position.states.tobytes()
    assert not position.play(text) and position.states.tobytes() == before
    assert position.view()["refused"] == [{"text": text, "reason": reason}]
    position.play("Is it not an animal?")
    assert position.view()["refused"] == [] and len(position.view()["asked"]) == 1


def test_a_question_is_not_asked_twice_and_a_guess_names_one_of_the_last_two():
    position = open_position("logofix-duel")
    position.play({"move": "say", "text": "Is it odd?", "yes": [3, 8]})
    assert position.packed_action("is it  ODD")["refused"] == "asked"
    name = position.game.catalogue.stone_name(position.view()["stones"][8])
    action = position.packed_action(f"Is it the {name}?")
    assert position.describe(action) == {"move": "name", "position": 8}


def test_a_deal_has_a_limit_on_own_words():
    position = open_position()
    for _ in range(MAX_QUESTIONS_A_DEAL):
        position.play({"move": "say", "text": "Well?", "refused": "cannot"})
    with pytest.raises(IllegalActionError, match="at most 100"):
        position.play("Is it not an animal?")
    position.play(next(iter(position.legal_moves())))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("", "1 to 200 characters"),
        ("a" * 201, "1 to 200 characters"),
        ({"move": "say", "text": 7}, "1 to 200 characters"),
        ({"move": "say", "text": "Is it?", "yes": [25]}, "no list of stones"),
        ({"move": "say", "text": "Is it?", "yes": [True]}, "no list of stones"),
        ({"move": "say", "text": "Is it?", "yes": [1], "disputed": [2]}, "disputes='vote'"),
        ({"move": "say", "text": "Is it?", "refused": "because"}, "unknown value for refused"),
        ({"move": "say", "text": "Is it?", "more": 1}, "no move of an open question"),
        ({"move": "say", "text": "Is it?"}, "nobody hides"),
        ({"move": "rule", "yes": [1]}, "must ask"),
    ],
)
def test_a_bad_move_is_named_and_changes_nothing(move, cause):
    position = open_position()
    before = position.view()
    with pytest.raises(LogikatoError, match=cause):
        position.play(move)
    assert position.view() == before


def test_only_stones_that_would_leave_can_be_objected_to_and_a_copy_waits_too():
    position = open_position("logofix-vote")
    position.play({"move": "say", "text": "Is it odd?"})
    with pytest.raises(IllegalActionError, match="hider must rule"):
        position.play(60)
    position.play({"move": "rule", "yes": [3, 4, 5]})
    with pytest.raises(IllegalActionError, match="no list of stones"):
        position.play({"move": "object", "positions": [3]})
    copy = pickle.loads(pickle.dumps(position))
    assert copy.view() == position.view() and copy.view()["phase"] == "object"
    copy.forfeit()
    assert copy.rewards[1] == min(copy.rewards) < 0


@pytest.mark.parametrize(
    ("config", "options", "cause"),
    [
        ("logofix-together", {"questions": "open"}, "not played in 'together'"),
        ("logofix", {"judge": len}, "set questions='open'"),
        ("logofix", {"questions": "open", "judge": "oracle"}, "is not catalogue, model"),
        ("logofix", {"questions": "open", "judge": "catalogue,stones=1"}, "takes no options"),
        ("logofix", {"questions": "open", "judge": "model,nmae=x"}, "'name'"),
        ("logofix", {"questions": "open", "judge": "model,url=http://127.0.0.1"}, "which model"),
    ],
)
def test_bad_options_are_refused_before_the_game(config, options, cause):
    with pytest.raises(LogikatoError, match=cause):
        logikato.make(config, **options)
