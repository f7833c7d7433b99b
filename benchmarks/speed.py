"""Moves per CPU second beside the peers, in one run on one core. `make speed` installs the peers.

The contestants take turns, and each ratio is the median over the rounds, so that a drift in the
machine's speed affects all alike. In the Gymnasium and SB3 envs, only the learner's steps count.
"""

import argparse
import contextlib
import functools
import importlib.util
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator

import speed_players as players

SCALING_CONFIGS = ("unikato", "logofix", "logofix-solo")
MEMORY = "memory"
Field = dict[str, players.Player]
Timer = Callable[[float], float]  # Given some seconds, it returns the moves per second.
Rates = dict[str, list[float]]  # for each contestant, its moves per second in each round


def race(timers: dict[str, Timer], rounds: int, seconds: float) -> Rates:
    """Run each of `timers` in each of the `rounds`, for so many `seconds`."""
    rates: Rates = {name: [] for name in timers}
    for _ in range(rounds):
        for name, timer in timers.items():
            rates[name].append(timer(seconds))
    return rates


def ratio(rates: Rates, contestant: str, reference: str) -> float:
    """Return how many times as fast `contestant` is as `reference`, in the median round."""
    pairs = zip(rates[contestant], rates[reference], strict=True)
    return statistics.median(rate / reference_rate for rate, reference_rate in pairs)


def peers() -> Field:
    """Return the other libraries' games, as far as they are installed."""
    field = {}
    if importlib.util.find_spec("pygame"):
        field["PettingZoo Connect Four"] = players.pettingzoo_connect_four()
    if importlib.util.find_spec("pyspiel"):
        field["OpenSpiel Connect Four"] = players.openspiel_connect_four()
    if importlib.util.find_spec("pgx"):
        field["Pgx Connect Four"] = players.pgx_batch("connect_four", 1024)
        field["Pgx Sparrow Mahjong"] = players.pgx_batch("sparrow_mahjong", 1024)
    if len(field) < 4:
        print("Not all peers are installed; `make speed` includes them.\n")
    return field


@contextlib.contextmanager
def other_version(python: str) -> Iterator[Callable[[str, float], float]]:
    """Give a function of a front's name and some seconds, which times it in that interpreter."""
    command = [python, players.__file__]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:

        def moves_per_second(name: str, seconds: float) -> float:
            print(seconds, name, file=process.stdin, flush=True)
            answer = process.stdout.readline()
            if not answer:
                raise SystemExit(f"{python} could not play {name}")
            return float(answer)

        yield moves_per_second


def twin_of(name: str) -> str:
    """Return the name of the contestant `name` in the other version."""
    return f"{name}, other version"


def print_table(field: Field, rates: Rates, references: list[str]) -> None:
    """Print each contestant's speed, its ratio to the `references`, and its share of bandwidth."""
    has_twins = any(twin_of(name) in rates for name in field)
    columns = ["moves/s", *(f"x {name}" for name in references)]
    columns += ["observation + mask, bytes", "of bandwidth"]
    if has_twins:
        columns += ["other version, moves/s", "x other version"]
    print(f"| | {' | '.join(columns)} |")
    print("|---" * (1 + len(columns)) + "|")
    for name, player in field.items():
        size = player.observation_bytes + player.mask_bytes
        cells = [name, f"{statistics.median(rates[name]):,.0f}"]
        cells += [f"{ratio(rates, name, reference):.3g}" for reference in references]
        cells.append(f"{player.observation_bytes} + {player.mask_bytes}")
        cells.append(f"{size * ratio(rates, name, MEMORY):.1%}")
        if twin_of(name) in rates:
            cells.append(f"{statistics.median(rates[twin_of(name)]):,.0f}")
            cells.append(f"{ratio(rates, name, twin_of(name)):.2f}")
        print(f"| {' | '.join(cells)} |")
    print(f"\nbandwidth: one core writes {statistics.median(rates[MEMORY]) / 1e9:.1f} GB/s")


def print_scaling(config: str, rates: Rates, rounds: int, seconds: float) -> None:
    """Print how the engine's speed in `config` changes with more games, and with two threads."""
    engine = f"{config}, packed, Engine of"
    growth = ratio(rates, f"{engine} 4096", f"{engine} 40960")
    timers: dict[str, Timer] = {}
    for threads in (1, 2):
        player = players.logikato_batch(config, 32768, threads=threads)
        # A second thread saves time on the wall clock only.
        timer = functools.partial(players.moves_per_second, player, clock=time.perf_counter)
        timers[str(threads)] = timer
    gain = ratio(race(timers, rounds, seconds), "2", "1")
    print(
        f"{config}: time per move at 40,960 games x {growth:.2f} that at 4,096; "
        f"two threads x {gain:.2f} one, at 32,768 games"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.1, help="per contestant and round")
    parser.add_argument("--beside", metavar="PYTHON", help="an interpreter with another version")
    parser.add_argument("--only", metavar="PATTERN", default="", help="for names of our fronts")
    options = parser.parse_args()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # This must come before JAX starts its threads.

    field = peers()
    references = [name for name in field if not name.startswith("OpenSpiel")]
    fronts = {
        name: make() for name, make in players.our_fronts().items() if re.search(options.only, name)
    }
    field |= fronts
    with other_version(options.beside) if options.beside else contextlib.nullcontext() as other:
        timers: dict[str, Timer] = {}
        for name, player in (field | {MEMORY: players.memory_writes()}).items():
            timers[name] = functools.partial(players.moves_per_second, player)
            if other and name in fronts:
                timers[twin_of(name)] = functools.partial(other, name)
        rates = race(timers, options.rounds, options.seconds)
    print_table(field, rates, references)

    os.sched_setaffinity(0, cores)
    if not options.only:
        for config in SCALING_CONFIGS:
            print_scaling(config, rates, options.rounds, options.seconds)


if __name__ == "__main__":
    main()
