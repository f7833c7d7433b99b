"""Moves per second beside the peers, in one run on one core. `make speed` installs the peers.

The contestants take turns, and each ratio is the median over the rounds, so that a drift in the
machine's speed affects all alike.
"""

import argparse
import importlib.util
import os
import statistics
import time

import speed_players as players

CONFIGS = ("unikato", "logofix", "logofix-solo")
ALIGNED_CONFIGS = ("unikato", "logofix")
MEMORY = "memory"
Field = dict[str, players.Player]
Rates = dict[str, list[float]]  # for each contestant, its moves per second in each round


def moves_per_second(player: players.Player, seconds: float) -> float:
    """Let `player` play for about so many `seconds`, after a first call that warms it up."""
    player.play()
    moves = 0
    started = time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        moves += player.play()
    return moves / elapsed


def race(field: Field, rounds: int, seconds: float) -> Rates:
    """Time each contestant of `field` in each of the `rounds`, for so many `seconds`."""
    rates: Rates = {name: [] for name in field}
    for _ in range(rounds):
        for name, player in field.items():
            rates[name].append(moves_per_second(player, seconds))
    return rates


def ratio(rates: Rates, contestant: str, reference: str) -> float:
    """Return how many times as fast `contestant` is as `reference`, in the median round."""
    pairs = zip(rates[contestant], rates[reference], strict=True)
    return statistics.median(rate / reference_rate for rate, reference_rate in pairs)


def peers() -> Field:
    """Return the other libraries' games, as far as they are installed."""
    field = {"PettingZoo Connect Four": players.pettingzoo_connect_four()}
    if importlib.util.find_spec("pyspiel"):
        field["OpenSpiel Connect Four"] = players.openspiel_connect_four()
    if importlib.util.find_spec("pgx"):
        field["Pgx Connect Four"] = players.pgx_batch("connect_four", 1024)
        field["Pgx Sparrow Mahjong"] = players.pgx_batch("sparrow_mahjong", 1024)
    if len(field) < 4:
        print("Pgx or OpenSpiel is not installed; `make speed` includes them.\n")
    return field


def our_fronts() -> Field:
    """Return logikato's contestants."""
    field = {}
    for config in CONFIGS:
        field[f"{config}, AEC"] = players.logikato_aec(config)
        for games in (1024, 4096, 40960):
            field[f"{config}, {games} games"] = players.logikato_batch(config, games)
    for config in ALIGNED_CONFIGS:
        field[f"{config}, aligned, AEC"] = players.logikato_aec(config, "aligned")
        field[f"{config}, aligned, 1024 games"] = players.logikato_batch(config, 1024, 1, "aligned")
    return field


def print_table(field: Field, rates: Rates, references: list[str]) -> None:
    """Print each contestant's speed, its ratio to the `references`, and its share of bandwidth."""
    columns = ["moves/s", *(f"x {name}" for name in references)]
    columns += ["observation + mask, bytes", "of bandwidth"]
    print(f"| | {' | '.join(columns)} |")
    print("|---" * (1 + len(columns)) + "|")
    for name, player in field.items():
        size = player.observation_bytes + player.mask_bytes
        ratios = " | ".join(f"{ratio(rates, name, reference):.3g}" for reference in references)
        print(
            f"| {name} | {statistics.median(rates[name]):,.0f} | {ratios} | "
            f"{player.observation_bytes} + {player.mask_bytes} | "
            f"{size * ratio(rates, name, MEMORY):.1%} |"
        )
    print(f"\nbandwidth: one core writes {statistics.median(rates[MEMORY]) / 1e9:.1f} GB/s")


def print_scaling(config: str, rates: Rates, rounds: int, seconds: float) -> None:
    """Print how the engine's speed in `config` changes with more games, and with two threads."""
    growth = ratio(rates, f"{config}, 4096 games", f"{config}, 40960 games")
    pair = {str(threads): players.logikato_batch(config, 32768, threads) for threads in (1, 2)}
    gain = ratio(race(pair, rounds, seconds), "2", "1")
    print(
        f"{config}: time per move at 40,960 games x {growth:.2f} that at 4,096; "
        f"two threads x {gain:.2f} one, at 32,768 games"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="per contestant and round")
    options = parser.parse_args()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # This must come before JAX starts its threads.

    field = peers()
    references = [name for name in field if not name.startswith("OpenSpiel")]
    field |= our_fronts()
    rates = race(field | {MEMORY: players.memory_writes()}, options.rounds, options.seconds)
    print_table(field, rates, references)

    os.sched_setaffinity(0, cores)
    for config in CONFIGS:
        print_scaling(config, rates, options.rounds, options.seconds)


if __name__ == "__main__":
    main()
