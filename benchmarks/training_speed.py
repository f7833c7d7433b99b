"""How fast `logikato train unikato` learns, beside another checkout, and what limits it.

Each run has the config's default budget, and is stopped once it scores 0.60 against `hoarder`.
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
from typing import Any

import numpy as np
from logikato.encoding import load_game
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.training import train

GOAL, DEALS, DEAL_SET = 0.6, 400, 13


class Race:
    """A reporter that scores each new checkpoint, and stops the run at the goal."""

    def __init__(self, weights: Path, most_seconds: float) -> None:
        self._weights, self._most_seconds = weights, most_seconds
        self._written, self._paused, self._before = 0, 0.0, (0.0, 0)
        self.points: list[tuple[float, int, float, float]] = []  # seconds, steps, score, MB

    def __call__(self, share: float, progress: Any) -> None:
        started, now = time.monotonic(), (progress.seconds - self._paused, progress.steps)
        if self._weights.exists() and (written := self._weights.stat().st_mtime) != self._written:
            seeds = evaluation_seeds(DEALS, DEAL_SET)
            score = score_per_deal(load_game("unikato"), self._weights, "hoarder", seeds).mean()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            self.points.append((*self._before, score, peak))  # saved after the previous report
            self._written = written
            if score >= GOAL or now[0] > self._most_seconds:
                raise KeyboardInterrupt
        self._before = now
        self._paused += time.monotonic() - started


def race(seed: int, most_seconds: float) -> list[Any]:
    with tempfile.TemporaryDirectory() as folder:
        train("unikato", Path(folder, "warm-up"), steps=1)
        reporter = Race(Path(folder, "run", "weights.safetensors"), most_seconds)
        try:
            train("unikato", Path(folder, "run"), seed=seed, report=reporter)
        except KeyboardInterrupt:
            if not reporter.points:
                raise
    return reporter.points


def learners_limit() -> float:
    """Moves a second if playing cost nothing: only the updates, on a rollout of a real run."""
    from logikato.training import ActionScoringPolicy, SelfPlayEnv, SelfPlayPPO

    options = load_game("unikato").config.training
    sizes = {"n_steps": options.rollout, "batch_size": options.batch_size}
    env = SelfPlayEnv("unikato", options.envs)
    model = SelfPlayPPO(ActionScoringPolicy, env, n_epochs=options.epochs, seed=0, **sizes)
    model.learn(4 * options.envs * options.rollout)
    started = time.perf_counter()
    for _ in range(10):
        model.train()
    return 10 * model.rollout_buffer.size() / (time.perf_counter() - started)


def race_in(checkout: Path | None, seed: int, most_seconds: float) -> tuple[float, float]:
    """Prints a row. Returns moves a second, and the seconds until the goal."""
    path = {"PYTHONPATH": str(checkout.resolve().parent)} if checkout else {}
    command = [sys.executable, __file__, "--child", str(seed), "--minutes", str(most_seconds / 60)]
    output = subprocess.check_output(command, env=os.environ | path, cwd=tempfile.gettempdir())
    seconds, steps, scores, memory = np.array(json.loads(output)).T
    until = np.interp(GOAL, scores[-2:], seconds[-2:]) if scores[-1] >= GOAL else np.inf
    speed = steps[-1] / seconds[-1]
    print(
        f"| {checkout or 'this'} | {seed} | {speed:,.0f} | {until:.0f} | {scores[-1]:.3f} after "
        f"{steps[-1]:,.0f} | {memory[min(1, len(memory) - 1)]:.0f}, {memory[-1]:.0f} |",
        flush=True,
    )
    return speed, until


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout, in a folder `logikato`")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=20, help="after which a run gives up")
    parser.add_argument("--child", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child is not None:
        print(json.dumps(race(options.child, 60 * options.minutes)))
        return
    if options.beside and options.beside.resolve().name != "logikato":
        parser.error("Python finds the other checkout only in a folder that is named logikato")
    print("| checkout | seed | moves/s | seconds until 0.60 | last score | peak MB: early, late |")
    print("|---" * 6 + "|")
    results: dict[Path | None, list[tuple[float, float]]] = {None: [], options.beside: []}
    for seed in range(options.seeds):
        for checkout, runs in results.items():
            runs.append(race_in(checkout, seed, 60 * options.minutes))
    for checkout, runs in results.items():
        speed, until = map(statistics.median, zip(*runs, strict=True))
        print(f"{checkout or 'this'}: medians of {speed:,.0f} moves/s and {until:.0f} s")
    print(f"the learner's own limit: {learners_limit():,.0f} moves/s")


if __name__ == "__main__":
    main()
