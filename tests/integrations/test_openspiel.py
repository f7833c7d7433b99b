"""The games in OpenSpiel: its own checks, the same rules as the envs, and its IS-MCTS bot."""

import collections
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import logikato
import numpy as np
import pyspiel
import pytest
from logikato.encoding import Position, load_game
from logikato.errors import IllegalActionError, LogikatoError
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.wrappers.openspiel import GAMES, spiel_game
from logikato.wrappers.openspiel.agent import CompiledRollouts
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

ISMCTS = "logikato.wrappers.openspiel:ismcts"
VARIANTS = ["unikato(players=3,rack_size=3,rounds=2)", "unikato(refill=one)", "logofix(players=3)"]


def test_the_manuals_example_plays_a_game():
    page = Path(__file__).parents[2] / "docs" / "own-agents.md"
    namespace = {}
    exec(page.read_text().partition("```py\n")[2].partition("```")[0], namespace)
    assert namespace["state"].is_terminal()


def advance(state, random, moves):
    """Play at random, and stop where a seat has to move."""
    while not state.is_terminal() and (moves > 0 or state.is_chance_node()):
        moves -= not state.is_chance_node()
        state.apply_action(random.choice(state.legal_actions()))
    return state


@pytest.mark.parametrize("name", [*GAMES, *VARIANTS])
def test_random_sim_test(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


def draws_of(game, before, after):
    """What the seeded core drew between two states, in order."""
    if game.config.game == "logofix":
        return after["stones"][:25].tolist()
    new_round = before is None or before["round"] != after["round"]
    return after["bag"][after["bag_count"] : 81 if new_round else before["bag_count"]][
        ::-1
    ].tolist()


@pytest.mark.parametrize("config", [*GAMES, "unikato-4p", "unikato-boxed", "unikato-match"])
def test_the_same_draws_give_the_game_of_the_env(config):
    game, random = load_game(config), np.random.default_rng(0)
    for seed in range(5):
        position, state, before = Position(game, seed), spiel_game(config).new_initial_state(), None
        while True:
            if state.is_chance_node():
                for outcome in draws_of(game, before, position.states[0]):
                    assert state.is_chance_node()
                    state.apply_action(outcome)
            for seat in range(game.players):
                seen = position.observe(seat)
                assert state.observation_tensor(seat) == seen["observation"].tolist()
                assert state.legal_actions(seat) == np.flatnonzero(seen["action_mask"]).tolist()
            if position.to_move is None:
                break
            action, before = random.choice(state.legal_actions()), position.states.copy()[0]
            position.play(action)
            state.apply_action(action)
        assert state.is_terminal() and state.returns() == position.rewards


def test_each_tile_is_a_chance_node_of_its_own():
    state = pyspiel.load_game("unikato").new_initial_state()
    for tile in range(24):
        assert state.chance_outcomes() == [(left, 1 / (81 - tile)) for left in range(tile, 81)]
        state.apply_action(tile)
    assert state.observation_string(0).count("Ywo1") == 1
    state.apply_action(state.string_to_action("give the medium yellow cross on white to the pool"))
    state.apply_action(state.string_to_action("draw a tile from the bag"))
    assert state.chance_outcomes() == [(left, 1 / 57) for left in range(24, 81)]
    with pytest.raises(IllegalActionError, match="cannot be drawn"):
        state.apply_action(3)


def test_a_deal_offers_only_new_stones():
    state, random = pyspiel.load_game("logofix-duel").new_initial_state(), np.random.default_rng(0)
    for stone in range(25):
        state.apply_action(stone)
    while not state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    assert state.legal_actions() == list(range(25, len(logikato.load_catalogue().stones)))


def test_inseparable_stones_are_not_dealt_together(tmp_path):
    def game_with(stones):
        codes = [0, *range(stones - 1)]  # the first two are twins
        rows = [[f"s{n}", *format(code, "06b")] for n, code in enumerate(codes)]
        path = tmp_path / f"{stones}.csv"
        path.write_text("\n".join(map(",".join, [["stone", *(f"q{n}" for n in range(6))], *rows])))
        return pyspiel.load_game("logofix", {"catalogue": str(path)})

    state = game_with(60).new_initial_state()
    state.apply_action(0)
    assert state.legal_actions() == list(range(2, 60))
    with pytest.raises(LogikatoError, match="would need 52 stones"):
        game_with(40)


def test_information_states_recall_the_past_and_keep_secrets():
    dealt = advance(pyspiel.load_game("logofix").new_initial_state(), np.random.default_rng(0), 0)
    one, other = dealt.child(3), dealt.child(4)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)

    def after_swapping_back(gift):
        state = pyspiel.load_game("unikato").new_initial_state()
        for tile in range(24):
            state.apply_action(tile)
        # Both seats take tile 1 or 2 from the pool and return it: the way differs, the end not.
        for moves in ([4, gift], [14, 3], [gift, 4], [3, 14]):
            for kind, tile in zip(("give", "take"), moves, strict=True):
                seen = state.observation(state.current_player())
                rules = state.get_game().rules
                move = {"move": kind, "tile": tile}
                view = rules.view(seen["observation"])
                state.apply_action(rules.action_for(view, seen["action_mask"], move))
        return state

    one, other = after_swapping_back(1), after_swapping_back(2)
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.information_state_string(1) != other.information_state_string(1)


@pytest.mark.parametrize("name", GAMES)
def test_resampling_changes_only_what_the_seat_cannot_see(name):
    random = np.random.default_rng(1)
    state = advance(pyspiel.load_game(name).new_initial_state(), random, 1)
    samples = [state.resample_from_infostate(1, random.random) for _ in range(500)]
    for sample in samples[:20]:
        assert sample.information_state_string(1) == state.information_state_string(1)
        assert sample.observation_tensor(1) == state.observation_tensor(1)
    worlds = collections.Counter(sample.information_state_string(0) for sample in samples)
    assert len(worlds) == (500 if name == "unikato" else 25)


@pytest.mark.parametrize("name", GAMES)
def test_the_stock_bot_plays_a_whole_game(name):
    game, random = pyspiel.load_game(name), np.random.RandomState(0)
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, random), 1.4, 2, random_state=random)
    state = game.new_initial_state()
    while not state.is_terminal():
        mine = state.current_player() == 0
        action = bot.step(state) if mine else random.choice(state.legal_actions())
        state.apply_action_with_legality_check(action)
    assert sum(state.returns()) == pytest.approx(0)


def test_compiled_rollouts_agree_with_openspiels():
    game, random = pyspiel.load_game("logofix-duel(rounds=1)"), np.random.RandomState(0)
    state = advance(game.new_initial_state(), random, 6)
    ours = CompiledRollouts(game.rules, 5000, random).evaluate(state)
    assert abs(ours[0]) > 0.25  # so that a constant 0 would not pass
    assert ours == pytest.approx(RandomRolloutEvaluator(400, random).evaluate(state), abs=0.12)


@pytest.mark.parametrize("config", [*GAMES, "unikato-match"])
def test_the_factory_plays_and_a_seed_repeats(config):
    agent, seeds = f"{ISMCTS},simulations=4,rollouts=1", evaluation_seeds(1)
    assert 0 <= score_per_deal(config, agent, "random", seeds)[0] <= 1
    seen = Position(load_game(config), 0).observe(0)
    agents = [logikato.make_agent(ISMCTS, config, seed=7, simulations=30) for _ in range(2)]
    assert [agents[0].act(seen) for _ in range(4)] == [agents[1].act(seen) for _ in range(4)]


def test_threads_that_share_the_agent_search_as_if_alone(monkeypatch):
    game, values = load_game("unikato"), collections.defaultdict(list)
    seen, evaluate = Position(game, 0).observe(0), CompiledRollouts.evaluate

    def searches(threads):
        """The leaves' values in each of two moves. Threads go from leaf to leaf in step."""
        agent = logikato.make_agent(ISMCTS, game, seed=3, simulations=8)
        barrier, current = threading.Barrier(threads, timeout=120), threading.local()

        def in_step(evaluator, state):
            barrier.wait()
            value = evaluate(evaluator, state)
            values[threads, current.move].append(value.tolist())
            return value

        def move(number):
            current.move = number
            return agent.act(seen)

        monkeypatch.setattr(CompiledRollouts, "evaluate", in_step)
        with ThreadPoolExecutor(threads) as pool:
            return sorted(
                (action, values[threads, n]) for n, action in enumerate(pool.map(move, range(2)))
            )

    alone = searches(threads=1)
    assert alone[0] != alone[1] and searches(threads=2) == alone


def test_the_bot_is_ahead_of_random():
    duel = load_game("logofix-duel", rounds=1)
    scores = score_per_deal(duel, ISMCTS, "random", evaluation_seeds(30))
    assert estimate(scores, (0, 1)).low > 0.5


def test_states_and_games_pickle():
    game = pyspiel.load_game("unikato(players=3)")
    state = advance(game.new_initial_state(), np.random.default_rng(0), 9)
    assert str(pickle.loads(pickle.dumps(state))) == str(state)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().num_players() == 3


@pytest.mark.parametrize(
    ("agent", "config", "cause"),
    [
        (ISMCTS, "logofix-vote", "cannot play logofix-vote"),
        (ISMCTS, "logofix-solo", "cannot play logofix-solo"),
        (f"{ISMCTS},simulations=1", "unikato", "simulations=1 is out of range"),
        (f"{ISMCTS},uct_c=high", "unikato", "uct_c"),
    ],
)
def test_bad_input_is_refused(agent, config, cause):
    with pytest.raises(LogikatoError, match=cause):
        logikato.make_agent(agent, config)


def test_python_exits_cleanly_after_registering():
    code = "import pyspiel, logikato.wrappers.openspiel; pyspiel.load_game('logofix-duel')"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("config", ["unikato-points", "unikato-solo"])
def test_a_config_with_options_that_openspiel_lacks_is_refused(config):
    with pytest.raises(logikato.LogikatoError, match="OpenSpiel cannot play"):
        spiel_game(config)
