"""Moves per second beside the peers, in one run on one core. `make speed` installs the peers.

Contestants take turns, and each ratio is the median over the rounds, so a drift in the
machine's speed touches all alike.
"""

import argparse
import importlib.util
import os
import statistics
import time

import speed_players as players

ALIGNED = ("unikato", "logofix")
CONFIGS = ("unikato", "logofix", "logofix-solo")
PEER = "PettingZoo Connect Four"


def rate(player: players.Player, seconds: float) -> float:
    player.play()
    moves, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        moves += player.play()
    return moves / elapsed


def race(field: dict[str, players.Player], rounds: int, seconds: float) -> dict[str, list[float]]:
    laps = [{name: rate(player, seconds) for name, player in field.items()} for _ in range(rounds)]
    return {name: [lap[name] for lap in laps] for name in field}


def ratio(rates: dict[str, list[float]], one: str, other: str) -> float:
    return statistics.median(a / b for a, b in zip(rates[one], rates[other], strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="per contestant and round")
    options = parser.parse_args()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # before JAX starts its threads

    field = {PEER: players.pettingzoo_connect_four()}
    if importlib.util.find_spec("pyspiel"):
        field["OpenSpiel Connect Four"] = players.openspiel_connect_four()
    if importlib.util.find_spec("pgx"):
        field["Pgx Connect Four"] = players.pgx_batch("connect_four", 1024)
        field["Pgx Sparrow Mahjong"] = players.pgx_batch("sparrow_mahjong", 1024)
    peers = [name for name in field if not name.startswith("OpenSpiel")]
    if len(field) < 4:
        print("Pgx or OpenSpiel is not installed; `make speed` includes them.\n")
    for config in CONFIGS:
        field[f"{config}, AEC"] = players.logikato_aec(config)
        for games in (1024, 4096, 40960):
            field[f"{config}, {games} games"] = players.logikato_batch(config, games)
    for config in ALIGNED:
        field[f"{config}, aligned, AEC"] = players.logikato_aec(config, "aligned")
        field[f"{config}, aligned, 1024 games"] = players.logikato_batch(config, 1024, 1, "aligned")
    rates = race(field | {"memory": players.memory_writes()}, options.rounds, options.seconds)

    print(f"| | moves/s | x {' | x '.join(peers)} | observation + mask, bytes | of bandwidth |")
    print("|---" * (4 + len(peers)) + "|")
    for name, player in field.items():
        size = player.observation_bytes + player.mask_bytes
        ratios = " | ".join(f"{ratio(rates, name, peer):.3g}" for peer in peers)
        print(
            f"| {name} | {statistics.median(rates[name]):,.0f} | {ratios} | "
            f"{player.observation_bytes} + {player.mask_bytes} | "
            f"{size * ratio(rates, name, 'memory'):.1%} |"
        )
    print(f"\nbandwidth: one core writes {statistics.median(rates['memory']) / 1e9:.1f} GB/s")

    os.sched_setaffinity(0, cores)
    for config in CONFIGS:
        growth = ratio(rates, f"{config}, 4096 games", f"{config}, 40960 games")
        pair = {str(threads): players.logikato_batch(config, 32768, threads) for threads in (1, 2)}
        gain = ratio(race(pair, options.rounds, options.seconds), "2", "1")
        print(f"{config}: time per move at 40,960 games x {growth:.2f} that at 4,096; ", end="")
        print(f"two threads x {gain:.2f} one, at 32,768 games")


if __name__ == "__main__":
    main()
