"""Nothing that a seat gets may change when what it cannot see is drawn anew."""

from itertools import islice

import numpy as np
import pytest
from logikato import make_agent, rendering
from logikato.agents import roster, scripted_loops
from logikato.encoding import Position
from logikato.encoding.features import Features
from logikato.engine import Engine
from logikato.rules.compiler import instantiate
from variants import CONFIGS, EVERY_GAME, game_named, position_of, random_play, same


def samples(game, count):
    states = [position.states.copy() for position in islice(random_play(game, 1), 400)]
    picked = np.linspace(0, len(states) - 1, count).astype(int)
    return [position_of(game, states[index]) for index in picked]


def resampled(position, seat, seed):
    seen = position.observe(seat)["observation"]
    return position_of(position.game, position.game.restore(seen[None], seed))


def without_opinions(game, seen):
    """`restore` draws opinions anew even for the hider, who is the one seat to see them."""
    view = game.view(seen["observation"])
    if "opinions" in game.layout.slices and view["hider"] == view["seat"]:
        seen["observation"][game.layout["opinions"]] = 0
    return seen


@pytest.mark.parametrize("name", EVERY_GAME)
def test_observations_masks_and_views_ignore_hidden_state(name):
    game, differed = game_named(name), False
    for seed, position in enumerate(samples(game, 25)):
        for seat in range(game.players):
            other = resampled(position, seat, seed)
            seen = [without_opinions(game, each.observe(seat)) for each in (position, other)]
            assert same(*seen) and position.view(seat) == other.view(seat)
            secrets = [game.secrets(each.states[0]) for each in (position, other)]
            differed |= not np.array_equal(*secrets)
    assert differed or game.is_matching  # whose only secrets are ballots


@pytest.mark.parametrize("name", CONFIGS)
def test_renderings_and_features_ignore_hidden_state(name):
    game = game_named(name)
    features, position = Features(game), samples(game, 3)[1]
    results = []
    for each in (position, resampled(position, position.to_move, 5)):
        view, seen = each.view(), each.observe(each.to_move)["observation"]
        text = rendering.render_text(view, game.labels)
        picture = rendering.render_image(view, game.labels)
        results.append([text, picture, *features.describe(seen[None])])
    assert all(np.array_equal(*pair) for pair in zip(*results, strict=True))


@pytest.mark.parametrize("name", CONFIGS)
def test_features_computed_on_any_guess_at_hidden_state_are_the_same(name, monkeypatch):
    game = game_named(name)
    seen = np.stack([p.observe(p.to_move)["observation"] for p in samples(game, 30)[:-1]])
    expected, restore = Features(game).describe(seen), game.restore
    monkeypatch.setattr(game, "restore", lambda observations: restore(observations, 99))
    assert all(map(np.array_equal, expected, Features(game).describe(seen)))


@pytest.mark.parametrize("name", [*CONFIGS, "together-votes"])
def test_scripted_agents_inside_the_engine_do_not_peek(name):
    """There they get the true state, so they must choose as they do from an observation."""
    game = game_named(name)
    loops = instantiate(scripted_loops, game.config.game, script=game.spec.script())
    engine = Engine(game, 12, 0)
    names = [agent for agent, entry in roster(game).items() if entry.scripted and agent != "random"]
    for step in range(30):
        guessed = game.restore(engine.observations, step)
        for agent in names:
            style, chosen = make_agent(agent, game).style, np.empty((2, 12), np.int64)
            for states, out in zip((engine.states, guessed), chosen, strict=True):
                loops.choose_all(states, game.lookup, style, np.arange(12), out)
            assert np.array_equal(*chosen), (agent, step)
        engine.step(chosen[0] if step % 3 else engine.random_actions())


@pytest.mark.parametrize("name", ["logofix", "logofix-vote", "logofix-duel", "six-voters"])
def test_askers_cannot_tell_hiding_places_apart_that_gave_the_same_answers(name):
    """Played out for real, without `restore`."""
    game, luck = game_named(name), np.random.default_rng(0)
    positions = [Position(game, 4) for _ in range(25)]
    hider, compared = positions[0].to_move, 0
    for place, position in enumerate(positions):
        position.play(place)
        assert position.view(hider)["hidden"] == place
    while len(positions) > 1:
        for seat in set(range(game.players)) - {hider}:
            assert all(same(p.observe(seat), positions[0].observe(seat)) for p in positions)
        action, answered = luck.choice(list(positions[0].legal_moves())), {True: [], False: []}
        for position in positions:
            position.play(action)
            if position.view()["hider"] == hider:
                answered[position.view()["last_answer"]].append(position)
        positions, compared = max(answered.values(), key=len), compared + 1
    assert compared >= 3


@pytest.mark.parametrize("name", ["logofix-vote", "together-votes"])
def test_nobody_sees_a_ballot(name):
    game, compared = game_named(name), 0
    for seed in range(8):
        for position in () if compared > 20 else random_play(game, seed):
            if position.view()["phase"] != "vote":
                continue
            outcomes = [position_of(game, position.states) for _ in range(2)]
            for outcome, yes in zip(outcomes, (False, True), strict=True):
                outcome.play(outcome.action_for({"move": "vote", "yes": yes}))
            if outcomes[0].view()["phase"] == "vote":
                compared += 1
                assert all(same(*(o.observe(s) for o in outcomes)) for s in range(game.players))
    assert compared


def test_hidden_facts_leave_the_rulings_out():
    assert "facts" not in game_named("duel-hidden").layout.slices
    for name in ("logofix-solo", "large-intro", "large-votes"):
        game = game_named(name)
        for position in samples(game, 8):
            rows = [game.catalogue.stones.index(stone) for stone in position.view()["stones"]]
            shares = game.catalogue.agreement[rows].ravel()
            disputed = (game.config.disputes == "vote") & (shares > 0.25) & (shares < 0.75)
            shown = position.observe(position.to_move or 0)["observation"][game.layout["facts"]]
            assert np.array_equal(shown, (shares > 0.5) + 2 * disputed)
