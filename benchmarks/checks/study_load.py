"""How fast does a study server answer 1,000 scripted participants, who each move every 5 s?

    python benchmarks/checks/study_load.py

They arrive within 15 s, and moves are timed from when all are in a game. The script fails if a
move is lost, or if more than 5% of the moves take over 200 ms to be acknowledged.
"""

import argparse
import asyncio
import resource
import sys
import time
from typing import NamedTuple

import numpy as np
from study_clients import Participant, run_study, study_parser

TARGET_SECONDS = 0.2
ARRIVAL_SECONDS = 15


class Timing(NamedTuple):
    """The seconds until a move was acknowledged, and until it was the person's turn again."""

    acknowledged: float
    next_turn: float


async def take_part(
    participant: Participant, options: argparse.Namespace, all_seated: asyncio.Barrier
) -> list[Timing]:
    """Enrol `participant`, wait for the others, and time each of their moves."""
    await asyncio.sleep(participant.random.random() * ARRIVAL_SECONDS)
    await participant.enrol()
    report = await participant.next_turn(None)
    await all_seated.wait()

    timings = []
    first_due = time.perf_counter() + participant.random.random() * options.every
    for delay in np.arange(0, options.seconds, options.every):
        # A move is timed from when it was due. Otherwise a server that holds people up would be
        # sent fewer moves, and look better.
        due = first_due + delay
        await asyncio.sleep(due - time.perf_counter())
        report = await participant.move(report)
        acknowledged = time.perf_counter() - due
        report = await participant.next_turn(report)
        timings.append(Timing(acknowledged, time.perf_counter() - due))
    await participant.client.close()
    return timings


async def time_all(participants: list[Participant], options: argparse.Namespace) -> np.ndarray:
    """Return a row for each move of all `participants`, with the fields of a `Timing`."""
    all_seated = asyncio.Barrier(len(participants))
    runs = [take_part(participant, options, all_seated) for participant in participants]
    return np.concatenate(await asyncio.gather(*runs))


def print_summary(name: str, seconds: np.ndarray) -> None:
    """Print the quantiles of `seconds`, and the share that meets the target."""
    median, high, highest = 1000 * np.quantile(seconds, [0.5, 0.95, 0.99])
    print(
        f"{name}: median {median:.0f} ms, 95% {high:.0f} ms, 99% {highest:.0f} ms; "
        f"{np.mean(seconds <= TARGET_SECONDS):.1%} within {1000 * TARGET_SECONDS:.0f} ms"
    )


def main() -> None:
    """Run the benchmark with the command line's options."""
    parser = study_parser(__doc__, participants=1000, agent="baseline")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--every", type=float, default=5, help="seconds between one's moves")
    options = parser.parse_args()
    # Each participant's connections are open files.
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    open_files = min(4 * options.participants + 256, hard_limit)
    resource.setrlimit(resource.RLIMIT_NOFILE, (open_files, hard_limit))

    timings, is_intact = run_study(options, lambda _, people: time_all(people, options))
    acknowledged, next_turn = timings.T
    print_summary("acknowledged", acknowledged)
    print_summary("agent has replied", next_turn)
    is_fast = np.quantile(acknowledged, 0.95) <= TARGET_SECONDS
    sys.exit(0 if is_intact and is_fast else 1)


if __name__ == "__main__":
    main()
