"""In which configs is the untrained control clearly behind `baseline`? Only those count overall.

    python benchmarks/checks/saturation.py [CONFIG ...] [--deals 400]

Both play the newest suite's rated opponents, on deals that the suite does not use. The control is
clearly behind if the whole 95% interval of the gap between their normalised scores is above 0.05.
The script fails if the suite marks a config otherwise.
"""

import argparse
import sys

import numpy as np
from logikato.evaluation import Workers, estimate, evaluation_seeds, play_deals
from logikato.evaluation.benchmark.suite import VERSION, SuiteConfig, suite_configs
from logikato.evaluation.benchmark.summary import normalised
from logikato.evaluation.entrants import CONTROL
from logikato.evaluation.matches import against_copies
from logikato.evaluation.measures import measure_regret

CLEAR_GAP = 0.05  # A twentieth of the way from `random` to the suite's strongest opponent.
DEAL_SET = 3


def strength(config: SuiteConfig, agent: str, seeds: np.ndarray, workers: Workers) -> np.ndarray:
    """Return the figure that the benchmark normalises, for `agent` on each of the deals `seeds`."""
    game = config.game
    if game.regret and not game.competitive:
        arrays = measure_regret(game, {agent: agent}, seeds, workers)
        return -game.regret.regret_per_deal(arrays[agent])
    scores = []
    for opponent in config.rated if game.competitive else [agent]:
        if game.competitive and opponent == agent:  # Equal agents share the wins evenly.
            scores.append(np.full(len(seeds), 1 / game.players))
        else:
            lineup = against_copies(game, agent, opponent)
            played = play_deals(game, lineup, seeds, workers, keep_actions=False)
            scores.append(played.scores(game)[:, 0])
    return np.mean(scores, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    seeds = evaluation_seeds(options.deals, DEAL_SET)
    print("| config | `control` | `baseline` | gap [95%] | counts overall |\n" + "|---" * 5 + "|")
    is_marked_wrongly = False
    with Workers(options.workers) as workers:
        for name, config in suite_configs(VERSION, options.configs).items():
            agents = {*config.scale, CONTROL, "baseline"}
            strengths = {agent: strength(config, agent, seeds, workers) for agent in agents}
            scale = [strengths[agent] for agent in config.scale]
            control = normalised(strengths[CONTROL], *scale)
            baseline = normalised(strengths["baseline"], *scale)
            gap = estimate(baseline - control)
            is_behind = gap.low is not None and gap.low > CLEAR_GAP
            is_marked_wrongly |= is_behind == config.saturated
            figures = f"{control.mean():.2f} | {baseline.mean():.2f} | {gap:z.3f}"
            print(f"| `{name}` | {figures} | {'yes' if is_behind else 'no'} |", flush=True)
    sys.exit(int(is_marked_wrongly))


if __name__ == "__main__":
    main()
