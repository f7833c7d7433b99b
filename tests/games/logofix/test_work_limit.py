"""The solvers on sparse catalogues, and what is played and reported past their work limit."""

import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from logikato import make_agent
from logikato.agents import make_team
from logikato.encoding import Position, load_game
from logikato.evaluation.comparison import evaluate
from logikato.evaluation.matches import evaluation_seeds, play_deals
from logikato.evaluation.records.playback import as_text
from logikato.evaluation.report.as_json import json_text
from logikato.evaluation.report.tables import regret_tables
from logikato.evaluation.statistics import Between, bounds_of
from logikato.games.logofix import regret
from logikato.games.logofix.measures import optimum
from logikato.games.logofix.solvers import noes, race
from variants import write_catalogue

ALL = (1 << 25) - 1


def solve(splits, stones, work=noes.WORK_LIMIT):
    return noes.solve(np.array(splits, np.int32), stones, work, np.empty(1024, np.int64))


def random_splits(random, size, count, density):
    """With a question for each stone, so that all are separable."""
    table = np.vstack([random.random((count, size)) < density, np.eye(size, dtype=bool)])
    return tuple((random.permutation(table) @ (1 << np.arange(size))).tolist())


def brute_force(splits):
    """For a set, the total after each question that splits it, by yes-set and in order."""

    @cache
    def after(stones):
        sides = [stones & split for split in splits if 0 != stones & split != stones]
        return {y: (stones ^ y).bit_count() + least(y) + least(stones ^ y) for y in sides}

    def least(stones):
        return min(after(stones).values(), default=0)

    return after


@pytest.mark.parametrize("density", [0.05, 0.12, 0.2, 0.35])
def test_sparse_deals_equal_brute_force_or_lie_within_their_bounds(density):
    random, cut_short = np.random.default_rng(0), 0
    for _ in range(12):
        size = int(random.integers(5, 11))
        splits, stones = random_splits(random, size, random.integers(3, 25), density), 2**size - 1
        after = brute_force(splits)(stones)
        best = min(after, key=lambda yes: (after[yes], -yes.bit_count()))
        single_no = best.bit_count() == size - 1
        assert solve(splits, stones) == (after[best], after[best], 0 if single_no else best)
        for work in (0, 150, 400, 1000):
            least, most, yes = solve(splits, stones, work)
            assert least <= after[best] <= after[yes or best] <= most
            cut_short += least < most
    assert cut_short > 4


@pytest.mark.parametrize(
    ("groups", "total"),
    [
        ([], 300),  # 1 + 2 + ... + 24
        (combinations(range(25), 2), 156),  # twelve pairs: 23 + 21 + ... + 1, and a no within each
        ([range(first, first + 5) for first in range(0, 25, 5)], 100),  # 20 + ... + 5, and 10 each
    ],
)
def test_symmetric_deals_take_little_work(groups, total):
    splits = [sum(1 << stone for stone in group) for group in groups] + [1 << n for n in range(25)]
    assert solve(splits, ALL, work=100_000)[:2] == (total, total)


def within_blocks(sizes, yeses):
    """A question for each stone, and for any so many stones of one block."""
    blocks = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    groups = [group for block in blocks for n in (yeses, 1) for group in combinations(block, n)]
    return tuple(sum(1 << int(stone) for stone in group) for group in groups)


def test_twins_change_no_total_and_make_large_blocks_solvable():
    random = np.random.default_rng(0)
    for _ in range(20):
        sizes = random.integers(1, 5, 3)
        stones = (1 << int(sizes.sum())) - 1
        # A question across the blocks makes some of their stones unlike the others.
        splits = (*within_blocks(sizes, random.integers(2, 4)), int(random.integers(stones)))
        least = min(brute_force(splits)(stones).values())
        assert solve(splits, stones)[:2] == (least, least)
    for sizes, yeses in (([5] * 5, 3), ([8, 8, 8, 1], 3), ([7, 7, 11], 4)):
        least, most, _ = solve(within_blocks(sizes, yeses), ALL)
        assert least == most


def test_optimal_still_asks_well_on_a_deal_that_is_beyond_the_limit(tmp_path):
    random = np.random.default_rng(0)
    splits = [
        s for s in within_blocks([8, 8, 8, 1], 3) if s & (s - 1) == 0 or random.random() < 0.8
    ]
    agreement = np.array(splits) >> np.arange(25)[:, None] & 1
    game = load_game("logofix-solo", catalogue=write_catalogue(tmp_path / "c.csv", agreement))
    asked = regret.ask_everywhere(game, make_team("greedy", game, 0), "greedy", evaluation_seeds(1))
    least, most = regret.summarise(asked.per_deal())["optimum"].mean.bounds
    # Three stones a question leave 22 + 19 + ... + 1 noes, and two more within each three.
    assert 108 / 25 <= least < most <= asked.noes.mean()
    seen = Position(game, 0).observe(0)
    question = make_agent("optimal", game).act(seen) - 50
    assert agreement[:, question].sum() == 3
    assert make_agent("optimal", game).act(seen) - 50 == question


@pytest.mark.parametrize(("count", "density"), [(60, 0.08), (1975, 0.1)])
def test_whole_sparse_deals_are_solved_and_raced_on_a_small_stack(count, density):
    splits = np.array(random_splits(np.random.default_rng(0), 25, count, density), np.int32)

    def work():
        return solve(splits, ALL), race.best_split(splits, ALL, np.zeros(5), race.WORK_LIMIT)

    (least, most, yes), raced = expected = work()
    assert least == most and yes in splits and raced in splits
    usual = threading.stack_size(384 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(work).result() == expected
    finally:
        threading.stack_size(usual)


def test_the_race_narrows_and_then_gives_up_as_its_work_shrinks():
    splits = np.array(random_splits(np.random.default_rng(0), 25, 40, 0.1), np.int32)
    assert race.best_split(splits, ALL, np.zeros(3), 1_000_000) in splits
    assert race.best_split(splits, ALL, np.zeros(3), 100) == -1


@pytest.mark.parametrize("config", ["logofix-solo", "logofix-duel", "logofix", "logofix-vote"])
def test_every_solver_finishes_a_game_on_a_one_hot_catalogue(config, tmp_path):
    options = {"rounds": 1} if config != "logofix-solo" else {}
    game = load_game(config, catalogue=write_catalogue(tmp_path / "c.csv", np.eye(25)), **options)
    agent = make_agent("optimal" if game.players == 1 else "hider", game, 0)
    position, moves = Position(game, 0), 0
    while position.to_move is not None:
        position.play(agent.act(position.observe(position.to_move)))
        moves += 1
    assert 0 < moves <= 50 and position.view()["last_found"]


@pytest.fixture(scope="module")
def sparse(tmp_path_factory):
    agreement = np.hstack([np.random.default_rng(0).random((30, 40)) < 0.15, np.eye(30)])
    path = write_catalogue(tmp_path_factory.mktemp("sparse") / "c.csv", agreement)
    return load_game("logofix-solo", catalogue=path)


def holds(bounded, exact):
    least, most = bounds_of([bounded])[:, 0]
    return least - 1e-9 <= exact <= most + 1e-9


def test_past_the_limit_evaluate_gives_bounds_that_hold_the_truth(sparse, monkeypatch):
    agents = ["greedy", "optimal", "random"]
    exact = evaluate(sparse, agents, deals=3)
    monkeypatch.setattr(optimum, "WORK_LIMIT", 500)
    result = evaluate(sparse, agents, deals=3)
    for name, summary in result["regret"].items():
        truth = exact["regret"][name]
        assert truth["exact"] and not summary["exact"] and summary["noes"] == truth["noes"]
        for key in ("optimum", "regret"):
            assert isinstance(summary[key].mean, Between)
            assert holds(summary[key].mean, truth[key].mean)
        assert all(holds(summary[k], truth[k]) for k in ("above_optimum", "regret_per_question"))
        pairs = zip(summary["by_question"], truth["by_question"], strict=True)
        assert all(holds(one["regret"], other["regret"]) for one, other in pairs)
    # Between agents that never sample, the unknown optimum cancels out.
    steady, sampling = (each["regret"].mean for each in result["differences"])
    assert type(steady) is float and steady == pytest.approx(exact["differences"][0]["regret"].mean)
    assert holds(sampling, exact["differences"][1]["regret"].mean)

    stored = json.loads(json_text(result))["regret"]["greedy"]
    least, most = stored["regret"]["mean_bounds"]
    assert least < stored["regret"]["mean"] < most
    assert "above_optimum_bounds" in stored and "_bounds" not in json_text(exact)
    table, _ = regret_tables("", result["regret"])
    assert "bounds" in table.title and f"{least:.3f} to {most:.3f} [" in table.as_text()[1][0][-1]
    assert "bounds" not in regret_tables("", exact["regret"])[0].title


def test_past_the_limit_a_replay_gives_bounds(sparse, monkeypatch):
    record = next(play_deals(sparse, ["halving"], evaluation_seeds(1)).records(sparse, ["halving"]))
    exact = regret.question_regrets(record, sparse)
    monkeypatch.setattr(optimum, "WORK_LIMIT", 500)
    questions = pickle.loads(pickle.dumps(regret.question_regrets(record, sparse)))
    for (*same, its_optimum, its_regret), truth in zip(questions, exact, strict=True):
        assert tuple(same) == truth[:5] and type(truth.regret) is float
        assert holds(its_optimum, truth.optimum) and holds(its_regret, truth.regret)
    total = sum(each.regret for each in questions)
    assert isinstance(total, Between) and holds(total, sum(each.regret for each in exact))
    least, most = questions[0].regret.bounds
    assert f"(regret {least:.3f} to {most:.3f})" in next(as_text(record, sparse))


def test_stored_exact_deals_join_bounded_ones(sparse, monkeypatch):
    def block(seeds):
        asked = regret.ask_everywhere(sparse, make_team("greedy", sparse, 0), "greedy", seeds)
        return {key: rows.tolist() for key, rows in asked.per_deal().items()}

    seeds = evaluation_seeds(4)
    stored, whole = block(seeds[:2]), regret.summarise(regret.joined([block(seeds)]))
    assert list(stored) == ["noes", "optimum", "regret", "questions"]
    monkeypatch.setattr(optimum, "WORK_LIMIT", 500)
    mixed = regret.summarise(regret.joined([stored, block(seeds[2:])]))
    assert not mixed["exact"] and holds(mixed["regret"].mean, whole["regret"].mean)
