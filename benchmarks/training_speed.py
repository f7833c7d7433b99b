"""How fast `logikato train` learns, beside another checkout, and what limits it.

Each run has the config's default budget, and is stopped once it scores 0.60 against the opponent.
Its checkpoints are scored off the clock.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from logikato import load_config
from logikato.evaluation import evaluation_seeds, score_per_deal
from logikato.training import train

GOAL = 0.6
DEALS = 400
DEAL_SET = 13
TIMED_UPDATES = 10


class Point(NamedTuple):
    """A scored checkpoint."""

    seconds: float
    steps: int
    score: float
    peak_megabytes: float


class Race:
    """A reporter for `train` that scores each new checkpoint, and stops the run at the goal."""

    def __init__(self, weights: Path, options: argparse.Namespace) -> None:
        self._weights = weights
        self._options = options
        self._scored_version = 0.0
        self._scoring_seconds = 0.0
        self._previous_report = (0.0, 0)
        self.points: list[Point] = []

    def __call__(self, share: float, progress: Any) -> None:
        started = time.monotonic()
        seconds = progress.seconds - self._scoring_seconds
        if self._weights.exists() and self._weights.stat().st_mtime != self._scored_version:
            self._scored_version = self._weights.stat().st_mtime
            config, opponent = self._options.config, self._options.opponent
            seeds = evaluation_seeds(DEALS, DEAL_SET)
            score = score_per_deal(config, self._weights, opponent, seeds).mean()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            # The weights were saved right after the previous report.
            self.points.append(Point(*self._previous_report, score, peak))
            if score >= GOAL or seconds > 60 * self._options.minutes:
                raise KeyboardInterrupt
        self._previous_report = (seconds, progress.steps)
        self._scoring_seconds += time.monotonic() - started


def race(seed: int, options: argparse.Namespace) -> list[Point]:
    """Train in this process, and return the scored checkpoints."""
    with tempfile.TemporaryDirectory() as folder:
        train(options.config, Path(folder, "warm-up"), steps=1)
        reporter = Race(Path(folder, "run", "weights.safetensors"), options)
        try:
            train(options.config, Path(folder, "run"), seed=seed, report=reporter)
        except KeyboardInterrupt:
            if not reporter.points:
                raise
    return reporter.points


def race_in(checkout: Path | None, seed: int) -> tuple[float, float]:
    """Race in a new process and print a row. Return moves a second, and seconds until the goal."""
    path = {"PYTHONPATH": str(checkout.resolve().parent)} if checkout else {}
    command = [sys.executable, __file__, *sys.argv[1:], "--child", str(seed)]
    output = subprocess.check_output(command, env=os.environ | path, cwd=tempfile.gettempdir())
    seconds, steps, scores, megabytes = np.array(json.loads(output)).T
    until_goal = np.interp(GOAL, scores[-2:], seconds[-2:]) if scores[-1] >= GOAL else np.inf
    speed = steps[-1] / seconds[-1]
    print(
        f"| {checkout or 'this'} | {seed} | {speed:,.0f} | {until_goal:.0f} | {scores[-1]:.3f} "
        f"after {steps[-1]:,.0f} | {megabytes[:2][-1]:.0f}, {megabytes[-1]:.0f} |",
        flush=True,
    )
    return speed, until_goal


def learners_limit(config: str) -> float:
    """Return the moves a second if playing cost nothing, by timing only the updates."""
    # Release 0.1.0, which may race as the other checkout, lacks these names.
    from logikato.training import ActionScoringPolicy, SelfPlayEnv, SelfPlayPPO

    options = load_config(config).training
    model = SelfPlayPPO(
        ActionScoringPolicy,
        SelfPlayEnv(config, options.envs),
        n_steps=options.rollout,
        batch_size=options.batch_size,
        n_epochs=options.epochs,
        seed=0,
    )
    model.learn(4 * options.envs * options.rollout)
    started = time.perf_counter()
    for _ in range(TIMED_UPDATES):
        model.train()
    return TIMED_UPDATES * model.rollout_buffer.size() / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", default="unikato", help="a config's name")
    parser.add_argument("--opponent", default="hoarder")
    parser.add_argument("--beside", type=Path, help="another checkout, in a folder `logikato`")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=20, help="after which a run gives up")
    parser.add_argument("--child", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child is not None:
        print(json.dumps(race(options.child, options)))
        return
    if options.beside and options.beside.resolve().name != "logikato":
        parser.error("Python finds the other checkout only in a folder that is named logikato")

    print("| checkout | seed | moves/s | seconds until 0.60 | last score | peak MB: early, late |")
    print("|---|---|---|---|---|---|")
    results: dict[Path | None, list[tuple[float, float]]] = {None: [], options.beside: []}
    for seed in range(options.seeds):
        for checkout, runs in results.items():
            runs.append(race_in(checkout, seed))
    for checkout, runs in results.items():
        speed, until_goal = map(statistics.median, zip(*runs, strict=True))
        print(f"{checkout or 'this'}: medians of {speed:,.0f} moves/s and {until_goal:.0f} s")
    print(f"the learner's own limit: {learners_limit(options.config):,.0f} moves/s")


if __name__ == "__main__":
    main()
