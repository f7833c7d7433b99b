"""How long `best` takes over one move, and LogoFix's solvers over one deal, sparse ones too."""

import itertools
import time
from collections.abc import Iterator

import logikato
import numpy as np
from logikato.engine import Engine
from logikato.games.logofix.solvers import noes, race

GRID = 25
WARM_UP_MOVES = 20  # The first moves load machine code.
POSITION_BITS = 1 << np.arange(GRID, dtype=np.int32)


def best_times(config: str, moves: int) -> list[float]:
    """Return the seconds that `best` takes over each of so many `moves` in `config`."""
    env = logikato.make(config)
    agent = logikato.make_agent("best", config, seed=0)
    times: list[float] = []
    env.reset(seed=0)
    while len(times) < moves + WARM_UP_MOVES:
        observation, _, over, _, _ = env.last()
        if over:
            env.reset()
            continue
        started = time.perf_counter()
        action = agent.act(observation)
        times.append(time.perf_counter() - started)
        env.step(action)
    return times[WARM_UP_MOVES:]


def built_in_deals(count: int) -> list[np.ndarray]:
    """Return `count` deals of the built-in catalogue, each as a table of stones x questions."""
    engine = Engine("logofix-solo", count, seed=0)
    ruling = logikato.load_catalogue().ruling
    return [ruling[stones[:GRID]] for stones in engine.states["stones"]]


def sparse_deals(count: int) -> Iterator[tuple[str, list[np.ndarray]]]:
    """Yield kinds of deal that are hard to solve, each with a name and up to `count` tables."""
    random = np.random.default_rng(0)
    one_hot = np.eye(GRID, dtype=bool)

    def separable(tables: list[np.ndarray]) -> list[np.ndarray]:
        """Add a question for each stone, so that any two can be told apart."""
        return [np.hstack([table, one_hot]) for table in tables]

    yield "one-hot", [one_hot]
    blocks = [np.arange(GRID)[:, None] // size == np.arange(GRID) for size in range(2, 13)]
    yield "blocks", separable(blocks)

    all_triples = itertools.combinations(range(24), 3)
    triples = [triple for triple in all_triples if triple[0] // 8 == triple[2] // 8]
    within_blocks = one_hot[triples].any(axis=1).T
    thinned = [within_blocks[:, random.random(len(triples)) < 0.8] for _ in range(count)]
    yield "most triples within blocks of 8", separable(thinned)

    for name, shape, axis, yeses in (
        ("2 of 25 traits a stone", (GRID, 25), 1, 2),
        ("3 stones a question, 50 questions", (GRID, 25), 0, 3),
        ("4 stones a question, 2,000 questions", (GRID, 1975), 0, 4),
        ("8 stones a question, 2,000 questions", (GRID, 1975), 0, 8),
    ):
        yield name, separable([random.random(shape).argsort(axis) < yeses for _ in range(count)])

    for questions, share in ((100, 0.05), (500, 0.02), (2000, 0.02), (2000, 0.1), (2000, 0.2)):
        tables = [random.random((GRID, questions - GRID)) < share for _ in range(count)]
        yield f"{share:.0%} yes, {questions:,} questions", separable(tables)


def report_solvers(name: str, deals: list[np.ndarray]) -> None:
    """Print the times of both solvers on `deals`, and how many exceed the work limit."""
    memo = np.empty(noes.MEMO_SLOTS, np.int64)
    stones = (1 << GRID) - 1
    solving, racing, inexact = [], [], []
    for table in [deals[0], *deals]:  # The first calls load machine code.
        splits = POSITION_BITS @ table
        started = time.process_time()
        least, most, _ = noes.solve(splits, stones, noes.WORK_LIMIT, memo)
        solved = time.process_time()
        race.best_split(splits, stones, np.zeros(3), race.WORK_LIMIT)
        racing.append(time.process_time() - solved)
        solving.append(solved - started)
        inexact.append(least < most)
    report(f"solver, {name}, {sum(inexact[1:])} of {len(deals)} deals inexact", solving[1:])
    report(f"race, {name}", racing[1:])


def report(name: str, times: list[float]) -> None:
    """Print the median, the 99th percentile and the longest of `times`."""
    median, high, most = 1000 * np.quantile(times, [0.5, 0.99, 1])
    print(f"{name}: median {median:.3g} ms, 99% {high:.3g} ms, longest {most:.3g} ms", flush=True)


if __name__ == "__main__":
    for name, deals in [("built-in", built_in_deals(1000)), *sparse_deals(20)]:
        report_solvers(name, deals)
    for name in logikato.config_names():
        report(f"best on {name}", best_times(name, 2000))
