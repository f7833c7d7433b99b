"""How fast does a study server answer 100 scripted participants who move once a second?

python benchmarks/study_load.py
"""

import asyncio
import sys
import time

import numpy as np
from study_clients import Participant, run_study, study_parser

BAR_SECONDS = 0.2


async def take_part(
    participant: Participant, moves: int, delay: float
) -> list[tuple[float, float]]:
    """For each move, the seconds until it was acknowledged, and until it was their turn again."""
    await asyncio.sleep(delay)
    await participant.enrol()
    report, timings = await participant.next_turn(None), []
    start = time.perf_counter()
    for second in range(1, moves + 1):
        await asyncio.sleep(start + second - time.perf_counter())
        sent = time.perf_counter()
        report = await participant.move(report)
        acknowledged = time.perf_counter()
        report = await participant.next_turn(report)
        timings.append((acknowledged - sent, time.perf_counter() - sent))
    await participant.client.aclose()
    return timings


async def run(participants: list[Participant], seconds: int) -> np.ndarray:
    delays = np.random.default_rng(0).random(len(participants))
    runs = (
        take_part(each, seconds, delay) for each, delay in zip(participants, delays, strict=True)
    )
    return np.concatenate(await asyncio.gather(*runs))


def main() -> None:
    parser = study_parser(__doc__, participants=100, agent="baseline")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    timings, intact = run_study(options, lambda _, participants: run(participants, options.seconds))
    for name, seconds in zip(("acknowledged", "agent has replied"), timings.T, strict=True):
        median, high, highest = 1000 * np.quantile(seconds, [0.5, 0.95, 0.99])
        print(
            f"{name}: median {median:.0f} ms, 95% {high:.0f} ms, 99% {highest:.0f} ms; "
            f"{np.mean(seconds <= BAR_SECONDS):.1%} within {1000 * BAR_SECONDS:.0f} ms"
        )
    sys.exit(bool(not intact or np.quantile(timings[:, 0], 0.95) > BAR_SECONDS))


if __name__ == "__main__":
    main()
