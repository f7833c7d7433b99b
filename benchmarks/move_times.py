"""How much CPU time does the agent `best` take over one move?

python benchmarks/move_times.py [CONFIG ...] [--moves 2000]
"""

import argparse
import time

import logikato
import numpy as np

WARM_UP_MOVES = 20  # The first moves load machine code.


def move_seconds(config: str, moves: int) -> list[float]:
    """Return the seconds that `best` takes over each of so many `moves` of self-play."""
    env = logikato.make(config)
    agent = logikato.make_agent("best", config, seed=0)
    seconds = []
    env.reset(seed=0)
    while len(seconds) < WARM_UP_MOVES + moves:
        observation, _, terminated, _, _ = env.last()
        if terminated:
            env.reset()
            continue
        started = time.process_time()
        action = agent.act(observation)
        seconds.append(time.process_time() - started)
        env.step(action)
    return seconds[WARM_UP_MOVES:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=logikato.config_names())
    parser.add_argument("--moves", type=int, default=2000)
    options = parser.parse_args()
    for config in options.configs:
        seconds = move_seconds(config, options.moves)
        median, high, longest = 1000 * np.quantile(seconds, [0.5, 0.99, 1])
        print(f"{config}: median {median:.3g} ms, 99% {high:.3g} ms, longest {longest:.3g} ms")


if __name__ == "__main__":
    main()
