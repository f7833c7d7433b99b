"""Unikato's search under threads, clocks and narrow masks."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from logikato import make_agent
from logikato.encoding import Position, load_game
from logikato.games.unikato.agents import search
from logikato.games.unikato.agents.scripted import HOARDER, choose
from logikato.games.unikato.analysis.planner import UNLIMITED
from test_unikato_rules import END, arranged, place
from variants import game_named, random_play

BOTH = pytest.mark.parametrize("name", ["search", "best"])


def seen_in(position, *forbidden):
    seen = position.observe(position.to_move)
    seen["action_mask"][list(forbidden)] = 0
    return seen


def record_playouts(monkeypatch):
    """A list that receives the job and the number of playouts of each call of compiled code."""
    calls = []
    run = search.SearchAgent._run

    def recorded(agent, job, first, last, is_timed):
        calls.append((job, last - first))
        run(agent, job, first, last, is_timed)

    monkeypatch.setattr(search.SearchAgent, "_run", recorded)
    return calls


class SameDeals:
    """In place of a random stream, whose draws would depend on the order of the threads."""

    def integers(self, bound):
        return 7


@BOTH
def test_threads_that_share_an_agent_get_the_moves_of_one_thread(name):
    game = game_named("unikato")
    agent = make_agent(name, game, 0, simulations=30)
    agent._random = SameDeals()
    seen = [seen_in(p) for p, _ in zip(random_play(game, 0), range(40), strict=False)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(agent.act, seen)) == [agent.act(each) for each in seen]


@BOTH
@pytest.mark.parametrize("options", [{"rounds": 100}, {"players": 4, "rack_size": 12}])
@pytest.mark.parametrize("milliseconds", [1, 7, 60])
def test_no_playout_begins_after_the_time_is_up(monkeypatch, name, options, milliseconds):
    position, calls = Position(load_game("unikato", **options), 3), record_playouts(monkeypatch)
    agent = make_agent(name, position.game, 0, milliseconds=milliseconds - 0.5 * (milliseconds > 1))
    monkeypatch.setattr("time.perf_counter", lambda: sum(count for _, count in calls) / 1000)
    assert position.allows(agent.act(seen_in(position)))
    assert sum(count for _, count in calls) == milliseconds


@pytest.mark.parametrize("clock, rounds", [({}, 3), ({"milliseconds": 10**7}, 1)])
def test_a_playout_of_a_long_match_stops_early_and_counts_penalties(monkeypatch, clock, rounds):
    position, calls = Position(load_game("unikato", rounds=100), 3), record_playouts(monkeypatch)
    make_agent("search", position.game, 0, simulations=2, **clock).act(seen_in(position))
    job, _ = calls[-1]
    mine, other = job.states[0]["penalties"][:2]
    assert job.states[0]["round"] == rounds and job.returns[-1, -1] == other - mine != 0


@BOTH
def test_a_huge_budget_returns_to_python_soon_enough_for_ctrl_c(monkeypatch, name):
    def interrupted(agent, job, first, last, *more):
        raise KeyboardInterrupt(last - first)

    monkeypatch.setattr(search.SearchAgent, "_run", interrupted)
    position = Position(game_named("unikato"), 3)
    with pytest.raises(KeyboardInterrupt) as caught:
        make_agent(name, position.game, 0, simulations=10**7).act(seen_in(position))
    assert caught.value.args[0] <= 100


@BOTH
def test_only_allowed_moves_are_tried(monkeypatch, name):
    position, calls = Position(game_named("unikato"), 3), record_playouts(monkeypatch)
    agent, forbidden = make_agent(name, position.game, 0, simulations=2), []
    for _ in position.legal_moves():
        calls.clear()
        action = agent.act(seen_in(position, *forbidden))
        tried = {action, *(each for job, _ in calls for each in job.actions.tolist())}
        assert tried.isdisjoint(forbidden) and all(map(position.allows, tried))
        forbidden.append(action)


@BOTH
def test_with_one_way_out_forbidden_it_takes_another(name):
    #  pink | plain | blue: either tile may come first, on any side
    position = arranged({(0, 0): ""}, ["blue", "pink"])
    agent, last = make_agent(name, position.game, 0, simulations=2), place("pink", 0, -1)
    others = [a for a, move in position.legal_moves().items() if move["move"] == "place"]
    others.remove(position.action_for(last))
    assert position.describe(agent.act(seen_in(position, *others))) == last
    position.play(position.action_for(last))
    first_choice = agent.act(seen_in(position))
    position.play(agent.act(seen_in(position, first_choice)))
    assert position.view(0)["winners"] == [0]


@BOTH
def test_a_way_out_may_lead_through_the_bonus_when_the_chain_is_forbidden(name):
    #  plain | blue
    #  grey  | blue grey   <- earns the bonus
    table = {(0, 0): "", (1, 0): "blue", (0, 1): "grey"}
    position = arranged(table, ["blue grey", "pink grey", "pink"])
    position.play(position.action_for(place("blue grey", 1, 1)))
    placements = [a for a, move in position.legal_moves().items() if move != END]
    agent = make_agent(name, position.game, 0, simulations=2)
    assert agent._way_out(position.states, seen_in(position, *placements)["action_mask"] != 0) == (
        position.action_for(END)
    )


@pytest.mark.parametrize("name", ["rack-3-boxed", "rack-12"])
def test_a_hoarder_in_haste_still_has_a_legal_move(name):
    position, differs = Position(game_named(name), 0), False
    for seed in range(20):
        position.start(seed)
        while position.to_move is not None:
            state, lookup = position.states[0], position.game.lookup
            action = choose(state, lookup, HOARDER, 0, 1)
            differs |= action != choose(state, lookup, HOARDER, 0, UNLIMITED)
            assert position.allows(action)
            position.play(action)
    assert differs


def test_the_first_best_is_the_released_one_and_trust_keeps_a_search_with_its_guide():
    game, guide = game_named("unikato"), make_agent("baseline", "unikato")
    seen = [Position(game, seed).observe(0) for seed in range(12)]

    def moves(agent):
        return [agent.act(each) for each in seen]

    def searcher(trust):
        return search.SearchAgent(
            game, 0, guide.policy, search.Budget(24, None), search.Caution(0, trust)
        )

    released = make_agent("search,guide=baseline-1", game, 0)
    assert moves(make_agent("best-1", game, 0)) == moves(released)
    assert moves(searcher(1e6)) == moves(guide) != moves(searcher(0))
