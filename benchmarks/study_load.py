"""How fast does a study server answer 100 scripted participants who move once a second?

python benchmarks/study_load.py
"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from study_clients import Participant, StudyServer, lost_and_extra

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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--config", default="unikato")
    parser.add_argument("--agent", default="baseline")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = StudyServer(Path(folder), options.config, options.agent)
        server.start()
        try:
            participants = [Participant(server.url, n) for n in range(options.participants)]
            started = time.perf_counter()
            timings = asyncio.run(run(participants, options.seconds))
            elapsed = time.perf_counter() - started
        finally:
            server.kill()
        lost, extra = lost_and_extra(participants, server)
    print(f"{len(timings)} moves in {elapsed:.0f} s, {lost} lost, {extra} played twice")
    for name, seconds in zip(("acknowledged", "agent has replied"), timings.T, strict=True):
        median, high, highest = 1000 * np.quantile(seconds, [0.5, 0.95, 0.99])
        print(
            f"{name}: median {median:.0f} ms, 95% {high:.0f} ms, 99% {highest:.0f} ms; "
            f"{np.mean(seconds <= BAR_SECONDS):.1%} within {1000 * BAR_SECONDS:.0f} ms"
        )
    sys.exit(bool(lost or extra or np.quantile(timings[:, 0], 0.95) > BAR_SECONDS))


if __name__ == "__main__":
    main()
