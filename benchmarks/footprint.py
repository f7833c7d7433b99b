"""Start-up time, memory by number of games, and memory over a long run. Linux only."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

FIRST_STEP = """
import logikato
env = logikato.make({config!r})
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
"""


def resident_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1000


def measure_memory(config: str, games: int, moves: int) -> None:
    """Print how far the memory of this process grows while it plays `moves` in `games`."""
    from logikato.engine import Engine

    imported = resident_megabytes()
    engine = Engine(config, games, seed=0)
    readings = []
    for _ in range(4):
        for _ in range(moves // games // 4):
            engine.step(engine.random_actions())
        readings.append(f"{resident_megabytes() - imported:.1f}")
    print(f"  {games:,} games, after each quarter of {moves:,} moves: {', '.join(readings)} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    child = parser.parse_args().child
    if child:
        config, games, moves = child
        measure_memory(config, int(games), int(moves))
        return
    for config in ("unikato", "logofix"):
        seconds = []
        for _ in range(4):
            started = time.perf_counter()
            subprocess.run([sys.executable, "-c", FIRST_STEP.format(config=config)], check=True)
            seconds.append(time.perf_counter() - started)
        print(f"{config}: a new process has made its first step after {sorted(seconds)[1]:.2f} s")
        print("  memory beyond the imports, loaded machine code included:", flush=True)
        # The first child only fills the cache of compiled code, because compiling takes memory.
        for games, moves in ((1, 4), (4096, 10**8), (20480, 10**6), (40960, 10**6)):
            command = [sys.executable, __file__, "--child", config, str(games), str(moves)]
            subprocess.run(command, check=True, capture_output=games == 1)


if __name__ == "__main__":
    main()
