"""LogoFix's control reads nothing but the aligned mask, and is strong within that limit."""

import numpy as np
import pytest
from logikato import make_agent
from logikato.encoding import load_encoding, load_game
from logikato.evaluation import evaluate
from logikato.games.logofix.agents.control import greedy_question_list
from logikato.games.logofix.rules.facts import is_unseen
from variants import agreement_of, game_named, random_play, write_catalogue


def aligned_choices(game, seeds):
    """For the positions of random games: the legal aligned actions, and the control's."""
    control, encoding = make_agent("control", game), load_encoding(game, "aligned")
    for seed in seeds:
        for position in random_play(game, seed):
            if position.to_move is not None:
                observation = position.observe(position.to_move)
                (numbers,) = encoding.encode(*(part[None] for part in observation.values())).numbers
                yield np.flatnonzero(numbers >= 0), list(numbers).index(control.act(observation))


def test_with_the_facts_shown_it_plays_the_first_aligned_row():
    choices = list(aligned_choices(game_named("logofix-vote"), [0]))
    assert [chosen for _, chosen in choices] == [legal[0] for legal, _ in choices]


@pytest.mark.parametrize("name", ["logofix-hidden", "logofix-unseen", "awkward-together"])
def test_with_hidden_facts_it_follows_one_order_in_every_deal(name):
    preferred = {
        (chosen, other)
        for legal, chosen in aligned_choices(game_named(name), range(4))
        for other in legal
        if other != chosen
    }
    assert preferred and not preferred & {(other, chosen) for chosen, other in preferred}


def test_one_fixed_reason_solves_the_introduction():
    match = evaluate("logofix-intro", ["control"], deals=20)["matches"][0]
    assert match["scores"]["control"].mean == 1


def test_it_asks_well_with_the_built_in_catalogue_and_with_a_users(tmp_path):
    built_in = load_game("logofix-hidden").catalogue
    own = write_catalogue(tmp_path / "own.csv", built_in.agreement[:, ::-1])
    for catalogue, most_noes in ((None, 2.05), (own, 2.35)):  # `random` takes 4.9
        game = load_game("logofix-hidden", catalogue=catalogue)
        assert evaluate(game, ["control"], deals=10)["regret"]["control"]["noes"].mean < most_noes


def test_unseen_stones_have_no_say_in_its_list(tmp_path):
    agreement, choices = agreement_of("large"), []
    for name in ("first.csv", "second.csv"):
        path = write_catalogue(tmp_path / name, agreement)
        game = load_game("logofix-hidden", catalogue=path, stones="training")
        choices.append([chosen for _, chosen in aligned_choices(game, [0, 1])])
        agreement[is_unseen(game.catalogue)] = 1 - agreement[is_unseen(game.catalogue)]
    assert choices[0] == choices[1]


def test_the_greedy_list_begins_with_what_seldom_costs_a_no():
    rulings = np.array([[1, 1, 1], [0, 1, 1], [0, 1, 1], [0, 0, 1]], bool)
    assert greedy_question_list(rulings).tolist() == [1, 0, 2]
