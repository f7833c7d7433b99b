"""How well stock MaskablePPO learns from the aligned encoding, and from the packed one.

Each run keeps its models and its result in FOLDER, so a second start does only what is missing,
and several processes can share out the runs with `--only`.
"""

import argparse
import fnmatch
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import logikato
import numpy as np
import torch
from logikato.agents.lookup import name_of
from logikato.encoding import load_game
from logikato.evaluation.comparison import evaluate
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import Estimate, difference, estimate
from logikato.games.unikato.encodings.aligned import LAY
from logikato.training import SingleSeatVecEnv
from logikato.wrappers import FlatObservation
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import CheckpointCallback

DEALS, CURVE_DEALS = 1000, 250
DEAL_SET = 12  # no setting and no encoding was chosen on these deals
CURVE_POINTS = 8
TUNED: dict[str, Any] = {
    "n_steps": 32,
    "batch_size": 512,
    "n_epochs": 3,
    "learning_rate": 2e-3,
    "gamma": 1.0,
    "gae_lambda": 0.8,
    "ent_coef": 0.005,
}
TUNED_ENVS, TUNED_STAGES = 128, {"greedy": 80_000, "hoarder": 240_000}


class Run(NamedTuple):
    config: str
    method: str  # aligned or packed, with SB3's defaults; tuned; or order, which learns nothing
    rival: str  # whom it is scored against
    seed: int = 0
    opponent: str = "greedy"  # whom it trains against, with SB3's defaults

    @property
    def name(self) -> str:
        return ".".join(map(str, self)).removesuffix(".greedy")


RUNS = [
    *(Run("unikato", "aligned", "greedy", seed) for seed in range(3)),
    Run("unikato", "packed", "greedy"),
    Run("unikato", "order", "greedy"),
    *(Run("unikato", "tuned", "hoarder", seed) for seed in range(3)),
    Run("unikato", "order", "hoarder"),
    *(Run("logofix-solo", "aligned", "random", seed) for seed in range(3)),
    Run("logofix-solo", "order", "random"),
    *(
        Run(config, "aligned", "random")
        for config in logikato.config_names()
        if config not in ("unikato", "logofix-solo")
    ),
    # Against greedy, a beginner in these is hardly ever rewarded.
    Run("logofix-duel", "aligned", "random", opponent="random"),
    Run("logofix-together", "aligned", "random", opponent="random"),
]


class FirstRow:
    """What the order gives by itself: lay the first row's tile, or else play the lowest action."""

    encoding = "aligned"

    def __init__(self, config: Any, seed: int | None) -> None:
        self.preferred = LAY if load_game(config).config.game == "unikato" else 0

    def act_batch(self, observations: dict[str, np.ndarray]) -> np.ndarray:
        masks = observations["action_mask"]
        return np.where(masks[:, self.preferred], self.preferred, masks.argmax(axis=1))

    def act(self, observation: dict[str, np.ndarray]) -> int:
        return int(self.act_batch({"action_mask": observation["action_mask"][None]})[0])


def default_env(run: Run) -> gymnasium.Env:
    env_id = logikato.env_id(run.config, run.method)
    env = gymnasium.make(f"logikato:{env_id}", opponent=run.opponent)
    return FlatObservation(env) if run.method == "packed" else env


def tuned_env(run: Run, opponent: str) -> SingleSeatVecEnv:
    return SingleSeatVecEnv(
        run.config, TUNED_ENVS, encoding="aligned", opponent=opponent, skip_forced=True
    )


def train(run: Run, folder: Path, quick: bool, steps: int) -> None:
    """Leaves `model.zip`, and the checkpoints of a curve."""
    started = time.process_time()
    # Adam's moments for rare actions decay to subnormal numbers, whose square roots are slow.
    torch.set_flush_denormal(quick)
    options: dict[str, Any] = {"seed": run.seed}
    if quick:
        options["policy_kwargs"] = {"optimizer_kwargs": {"fused": True, "eps": 1e-5}}  # SB3's eps
    if run.method == "tuned":
        envs = {opponent: tuned_env(run, opponent) for opponent in TUNED_STAGES}
        model = MaskablePPO("MlpPolicy", envs["greedy"], **options, **TUNED)
        every = sum(TUNED_STAGES.values()) // CURVE_POINTS // TUNED_ENVS
        checkpoints = CheckpointCallback(every, str(folder), "at")
        for opponent, stage in TUNED_STAGES.items():
            envs[opponent].seed(run.seed * TUNED_ENVS)
            model.set_env(envs[opponent])
            model.learn(stage, checkpoints, reset_num_timesteps=False)
    else:
        model = MaskablePPO("MlpPolicy", default_env(run), **options)
        model.learn(steps, CheckpointCallback(max(steps // CURVE_POINTS, 1), str(folder), "at"))
    minutes = (time.process_time() - started) / 60
    cost = {"steps": model.num_timesteps, "minutes": minutes, "quick": quick}
    (folder / "cost.json").write_text(json.dumps(cost))
    model.save(folder / "unfinished.zip")
    (folder / "unfinished.zip").replace(folder / "model.zip")


def measure(run: Run, folder: Path) -> dict[str, Any]:
    game, seeds = load_game(run.config), evaluation_seeds(DEALS, DEAL_SET)
    agent: Any = FirstRow
    result: dict[str, Any] = {"steps": 0, "minutes": 0}
    if run.method != "order":
        agent, result = folder / "model.zip", json.loads((folder / "cost.json").read_text())
    scores, random = (score_per_deal(game, each, run.rival, seeds) for each in (agent, "random"))
    result["score"] = estimate(scores, game.score_bounds)
    result["less_random"] = difference(scores, random, game.score_bounds)["difference"]
    if run.config == "logofix-solo":
        regret = evaluate(game, [agent, "random"], DEALS, DEAL_SET)["regret"][name_of(agent)]
        result["above_optimum"] = regret["above_optimum"]
    if run.config == "unikato" and run.method != "order":
        result["curve"] = sorted(
            (
                int(path.stem.split("_")[1]),
                score_per_deal(game, path, run.rival, seeds[:CURVE_DEALS]).mean(),
            )
            for path in folder.glob("at_*_steps.zip")
        )
    return result


def table(results: dict[Run, dict[str, Any]]) -> str:
    groups = defaultdict(list)
    for run, result in results.items():
        method = run.method + f", trained on `{run.opponent}`" * (run.opponent != "greedy")
        groups[run.config, method, run.rival].append(result)
    rows = [
        ("config", "method", "steps", "against", "score", "minus `random`", "CPU minutes"),
        ("---",) * 7,
    ]
    for (config, method, rival), runs in groups.items():
        middle = sorted(runs, key=lambda result: result["score"][0])[(len(runs) - 1) // 2]
        score = str(Estimate(*middle["score"]))
        if len(runs) > 1:
            score += f" (seeds: {', '.join(format(each['score'][0], '.3f') for each in runs)})"
        if "above_optimum" in middle:
            gaps = ", ".join(f"{each['above_optimum']:.1%}" for each in runs)
            score += f"; above the optimum: {gaps}"
        against = f"`{rival}`" if load_game(config).competitive else ""
        minutes = f"{statistics.median(each['minutes'] for each in runs):.1f}"
        minutes += " (quick)" * any(each.get("quick") for each in runs)
        gap = str(Estimate(*middle["less_random"]))
        rows.append((f"`{config}`", method, f"{middle['steps']:,}", against, score, gap, minutes))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plot(results: dict[Run, dict[str, Any]], path: Path) -> None:
    figure = Figure(figsize=(10.4, 3.6), layout="constrained")
    panels = dict(zip(("greedy", "hoarder"), figure.subplots(1, 2, sharey=True), strict=True))
    for run, result in results.items():
        if "curve" in result:
            steps, scores = zip(*result["curve"], strict=True)
            panels[run.rival].plot(
                [each / 1000 for each in steps],
                scores,
                color="C1" if run.method == "packed" else "C0",
                linestyle=("-", "--", ":")[run.seed],
                marker=".",
                label=None if run.seed else "packed" if run.method == "packed" else "aligned",
            )
    for (rival, axes), settings in zip(panels.items(), ("SB3's defaults", "tuned"), strict=True):
        axes.set(title=f"{settings}, against {rival}", xlabel="thousand steps", ylim=(0, 1))
        axes.set_xlim(left=0)
        axes.grid(alpha=0.3)
    panels["greedy"].set_ylabel("score in unikato")
    panels["greedy"].legend(loc="center right")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="*", help="runs to make, such as 'unikato.aligned.*'")
    parser.add_argument("--plot", type=Path, help="a picture file for Unikato's curves")
    parser.add_argument("--quick", action="store_true", help="fused Adam; only rounding differs")
    parser.add_argument("--steps", type=int, default=200_000, help="with SB3's defaults")
    options = parser.parse_args()
    chosen = fnmatch.filter([run.name for run in RUNS], options.only)
    if not chosen:
        parser.error(f"no run matches {options.only!r}: {', '.join(run.name for run in RUNS)}")
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)  # faster, same results
    results = {}
    for run in RUNS:
        folder = options.folder / run.name
        if run.name in chosen and not (folder / "result.json").exists():
            folder.mkdir(parents=True, exist_ok=True)
            if run.method != "order" and not (folder / "model.zip").exists():
                train(run, folder, options.quick, options.steps)
            (folder / "result.json").write_text(json.dumps(measure(run, folder)))
        if (folder / "result.json").exists():
            results[run] = json.loads((folder / "result.json").read_text())
    print(table(results))
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
