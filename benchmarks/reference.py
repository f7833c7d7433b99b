"""What standard trainers learn: a table and a figure, made with the public interface alone.

    python benchmarks/reference.py table FOLDER      seven methods on three configs
    python benchmarks/reference.py ladder FOLDER     SB3's defaults against `ladder`
    python benchmarks/reference.py self-play FOLDER  stock MaskablePPO with the self-play callback

Each finished run keeps its curve and its score in FOLDER, so the same command goes on where it was
stopped. Several processes can share out the runs with `--only`. A run has one core, and
its minutes are CPU minutes, so other work on the machine hardly changes a result.
"""

import argparse
import fnmatch
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import logikato
import torch
from logikato.agents import AgentLike, League
from logikato.encoding import load_game
from logikato.evaluation import evaluation_seeds, score_per_deal
from logikato.evaluation.methods import spread
from logikato.training import CurveCallback, SelfPlayCallback, SingleSeatVecEnv, train
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN

sys.path.append(str(Path(__file__).parents[1] / "examples"))
import train_pointer

FIRST_DEAL_SET = 1200  # No setting was chosen on these deals.
ENDLESS = 10**9  # The steps of a run that only its minutes stop.
PPO_SETTINGS: dict[str, Any] = {
    "n_steps": 32,
    "batch_size": 512,
    "n_epochs": 3,
    "learning_rate": 2e-3,
    "gamma": 0.97,
    "gae_lambda": 0.8,
    "ent_coef": 0.005,
}
# The configs' own options suit the faster policies. With them, this one would get few updates.
RELATIONAL_SETTINGS: dict[str, Any] = {
    "width": 32,
    "envs": 128,
    "batch_size": 256,
    "entropy": 0.005,
    "gamma": 0.97,
    "gae_lambda": 0.8,
}


class Run(NamedTuple):
    """One method on one config, with one seed. `opponent` is None where there is no rival."""

    config: str
    method: str
    seed: int
    opponent: str | None
    minutes: float
    steps: int

    @property
    def name(self) -> str:
        return f"{self.config}/{self.method}/seed-{self.seed}"


def curve_callback(run: Run, folder: Path) -> CurveCallback:
    return CurveCallback(
        folder / "curve.csv", minutes=run.minutes, clock="cpu", opponents=run.opponent
    )


def aligned_games(run: Run, count: int, **options: Any) -> SingleSeatVecEnv:
    return SingleSeatVecEnv(run.config, count, encoding="aligned", skip_forced=True, **options)


def maskable_ppo(run: Run, folder: Path) -> AgentLike:
    env = aligned_games(run, 128, opponent="ladder")
    model = MaskablePPO("MlpPolicy", env, seed=run.seed, **PPO_SETTINGS)
    return model.learn(run.steps, curve_callback(run, folder))


def maskable_ppo_by_self_play(run: Run, folder: Path) -> AgentLike:
    env = aligned_games(run, 128, opponent=League(["random"]))
    model = MaskablePPO("MlpPolicy", env, seed=run.seed, **PPO_SETTINGS)
    return model.learn(run.steps, [SelfPlayCallback(), curve_callback(run, folder)])


def maskable_ppo_with_defaults(run: Run, folder: Path) -> AgentLike:
    env = gymnasium.make(logikato.env_id(run.config, "aligned"), opponent="ladder")
    model = MaskablePPO("MlpPolicy", env, seed=run.seed)
    return model.learn(run.steps, curve_callback(run, folder))


def dqn_without_masks(run: Run, folder: Path) -> AgentLike:
    model = DQN(
        "MlpPolicy",
        aligned_games(run, 32, opponent="ladder", on_illegal="random"),
        learning_rate=1e-3,
        buffer_size=50_000,
        batch_size=256,
        gamma=0.97,
        target_update_interval=5_000,
        exploration_fraction=min(50_000 / run.steps, 1),
        seed=run.seed,
    )
    return model.learn(run.steps, curve_callback(run, folder))


def pointer(run: Run, folder: Path) -> AgentLike:
    flags = f"{run.config} --seed {run.seed} --minutes {run.minutes} --steps {run.steps}".split()
    return train_pointer.train(train_pointer.parse_args([*flags, "--curve", f"{folder}/curve.csv"]))


def logikato_train(run: Run, folder: Path) -> AgentLike:
    options = RELATIONAL_SETTINGS if run.method == "relational" else {}
    config = logikato.load_config(
        run.config, clock="cpu", cores=1, curve_opponents=run.opponent, **options
    )
    train(config, folder, steps=run.steps, minutes=run.minutes, seed=run.seed, policy=run.method)
    return folder


# Each trains an agent, writes curve.csv into the folder, and returns the agent.
TRAINERS: dict[str, Callable[[Run, Path], AgentLike]] = {
    "MaskablePPO": maskable_ppo,
    "MaskablePPO-self-play": maskable_ppo_by_self_play,
    "MaskablePPO-defaults": maskable_ppo_with_defaults,
    "DQN": dqn_without_masks,
    "pointer": pointer,
    "relational": logikato_train,
    "scoring": logikato_train,
}


class Experiment(NamedTuple):
    """A method that is none of `TRAINERS` is a named agent."""

    configs: list[str]
    methods: list[str]
    opponent: str
    minutes: float
    steps: int = ENDLESS


EXPERIMENTS = {
    "table": Experiment(
        ["unikato-points", "unikato-solo", "logofix-hidden"],
        ["control", "greedy", "MaskablePPO", "DQN", "pointer", "relational", "scoring"],
        opponent="greedy",
        minutes=2,
    ),
    "ladder": Experiment(
        [name for name in logikato.config_names() if load_game(name).competitive],
        ["random", "MaskablePPO-defaults"],
        opponent="random",
        minutes=10,
        steps=60_000,
    ),
    "self-play": Experiment(
        ["unikato-points"], ["control", "MaskablePPO-self-play"], opponent="greedy", minutes=10
    ),
}


def write_level_curve(run: Run, score: float, file: Path) -> None:
    """Write the curve of an agent that does not learn: one score, at the start and at the end."""
    lines = ["config,method,seed,opponent,score,steps,minutes"]
    level = f"{run.config},{run.method},{run.seed},{run.opponent or ''},{score}"
    lines += [f"{level},0,0", f"{level},1,{run.minutes}"]
    file.write_text("\n".join(lines))


def make_run(run: Run, folder: Path, deals: int) -> None:
    """Train and score one run. Its score.json is written last, and marks it as finished."""
    shutil.rmtree(folder, ignore_errors=True)  # What a stopped attempt has left.
    agent = TRAINERS[run.method](run, folder) if run.method in TRAINERS else run.method
    # Each seed has deals of its own, so that the interval over the seeds covers their luck too.
    seeds = evaluation_seeds(deals, FIRST_DEAL_SET + run.seed)
    score = float(score_per_deal(run.config, agent, run.opponent, seeds).mean())
    folder.mkdir(parents=True, exist_ok=True)
    if run.method not in TRAINERS:
        write_level_curve(run, score, folder / "curve.csv")
    (folder / "score.partial").write_text(json.dumps(score))
    (folder / "score.partial").replace(folder / "score.json")


def warm_up(run: Run) -> None:
    """Compile and load what the method needs, so that no run pays for that."""
    if run.method in TRAINERS:
        with tempfile.TemporaryDirectory() as folder:
            TRAINERS[run.method](run._replace(steps=1), Path(folder))


def table(experiment: Experiment, scores: dict[Run, float]) -> str:
    """Return the mean over the seeds, with Student's 95% interval, as Markdown."""

    def cell(config: str, method: str) -> str:
        values = [scores[run] for run in scores if (run.config, run.method) == (config, method)]
        if len(values) < 2:
            return f"{values[0]:.3f} (1 seed)" if values else ""
        mean = spread(values)["mean"]
        if mean.low is None:
            return f"{mean} ({len(values)} seeds)"
        return f"{mean.mean:.3f} ± {mean.high - mean.mean:.3f} ({len(values)} seeds)"

    rows = [["config", *experiment.methods], ["---"] * (len(experiment.methods) + 1)]
    for config in experiment.configs:
        rows.append([f"`{config}`", *(cell(config, method) for method in experiment.methods)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plot(folder: Path, runs: list[Run]) -> None:
    """Draw the curves of these runs as curves.png, and write its numbers as curves.csv."""
    flags = ["--minutes", "--force", "--out=curves.png", "--csv=curves.csv"]
    flags += [f"--method={run.method}={run.name}/curve.csv" for run in runs]
    flags += {f"--against={run.opponent}" for run in runs if run.opponent}
    subprocess.run([sys.executable, "-m", "logikato.cli", "plot", *flags], cwd=folder, check=True)


def claim(folder: Path, settings: dict[str, object]) -> None:
    """Exit unless the folder is new, or was begun with the same settings."""
    file = folder / "settings.json"
    if not file.exists() and not any(folder.glob("*")):
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    if not file.exists() or json.loads(file.read_text()) != settings:
        sys.exit(f"{folder} holds something other than runs with {settings}; choose another folder")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("experiment", choices=EXPERIMENTS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--minutes", type=float, help="CPU minutes a run; by default 2, or 10")
    parser.add_argument("--steps", type=int, help="stop a run earlier; for `ladder` 60,000")
    parser.add_argument("--deals", type=int, default=1000, help="for each run's final score")
    parser.add_argument("--only", default="*", help="the runs to make, such as '*/DQN/seed-0'")
    args = parser.parse_args()
    experiment = EXPERIMENTS[args.experiment]
    budget = {
        "minutes": args.minutes or experiment.minutes,
        "steps": args.steps or experiment.steps,
    }
    opponents = {
        config: experiment.opponent if load_game(config).competitive else None
        for config in experiment.configs
    }
    runs = [
        Run(config, method, seed, opponent, **budget)
        for seed in range(args.seeds)
        for config, opponent in opponents.items()
        for method in experiment.methods
    ]
    chosen = [run for run in runs if fnmatch.fnmatch(run.name, args.only)]
    if not chosen:
        parser.error(f"no run matches {args.only!r}; the first is named {runs[0].name}")
    claim(args.folder, {"experiment": args.experiment, "deals": args.deals, **budget})

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's moments for rare actions decay to slow, tiny floats.
    torch.distributions.Distribution.set_default_validate_args(False)  # Faster, with equal results.
    score_files = {run: args.folder / run.name / "score.json" for run in runs}
    warm = set()
    for run in chosen:
        if not score_files[run].exists():
            print(run.name, file=sys.stderr, flush=True)
            if (run.config, run.method) not in warm:
                warm_up(run)
                warm.add((run.config, run.method))
            make_run(run, score_files[run].parent, args.deals)

    scores = {
        run: json.loads(file.read_text()) for run, file in score_files.items() if file.exists()
    }
    print(f"Scores on {args.deals:,} deals a run; with rivals, against `{experiment.opponent}`.\n")
    print(table(experiment, scores), flush=True)
    plot(args.folder, list(scores))


if __name__ == "__main__":
    main()
