"""How fast does a study server answer 1,000 scripted participants, who each move every 5 s?

    python benchmarks/study_load.py

They arrive within 15 s. Moves are timed from when all are in a game.
"""

import argparse
import asyncio
import resource
import sys
import time

import numpy as np
from study_clients import Participant, run_study, study_parser

BAR_SECONDS = 0.2
ARRIVAL_SECONDS = 15


async def take_part(
    participant: Participant, options: argparse.Namespace, all_seated: asyncio.Barrier
) -> list[tuple[float, float]]:
    """For each move, the seconds until it was acknowledged, and until it was their turn again."""
    await asyncio.sleep(participant.random.random() * ARRIVAL_SECONDS)
    await participant.enrol()
    report, timings = await participant.next_turn(None), []
    await all_seated.wait()
    first = time.perf_counter() + participant.random.random() * options.every
    for due in np.arange(first, first + options.seconds - 1e-6, options.every):
        # Timed from when it was due, so that a server that holds people up is not spared moves.
        await asyncio.sleep(due - time.perf_counter())
        report = await participant.move(report)
        acknowledged = time.perf_counter()
        report = await participant.next_turn(report)
        timings.append((acknowledged - due, time.perf_counter() - due))
    await participant.client.close()
    return timings


async def run(participants: list[Participant], options: argparse.Namespace) -> np.ndarray:
    all_seated = asyncio.Barrier(len(participants))
    runs = (take_part(each, options, all_seated) for each in participants)
    return np.concatenate(await asyncio.gather(*runs))


def main() -> None:
    parser = study_parser(__doc__, participants=1000, agent="baseline")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--every", type=float, default=5, help="seconds between one's moves")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * options.participants + 256, most), most))
    timings, intact = run_study(options, lambda _, participants: run(participants, options))
    for name, seconds in zip(("acknowledged", "agent has replied"), timings.T, strict=True):
        median, high, highest = 1000 * np.quantile(seconds, [0.5, 0.95, 0.99])
        print(
            f"{name}: median {median:.0f} ms, 95% {high:.0f} ms, 99% {highest:.0f} ms; "
            f"{np.mean(seconds <= BAR_SECONDS):.1%} within {1000 * BAR_SECONDS:.0f} ms"
        )
    sys.exit(bool(not intact or np.quantile(timings[:, 0], 0.95) > BAR_SECONDS))


if __name__ == "__main__":
    main()
