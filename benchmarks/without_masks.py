"""SB3's stock PPO and DQN, which know no masks, on `logofix-solo` beside `random`."""

import argparse
import tempfile
from pathlib import Path

import gymnasium
import torch
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.wrappers import FlatObservation
from stable_baselines3 import DQN, PPO


def unmasked_env() -> gymnasium.Env:
    """Return an env that plays a random legal action in place of an illegal one."""
    return FlatObservation(gymnasium.make("logikato:logikato/LogoFixSolo-v0", on_illegal="random"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    steps = parser.parse_args().steps
    torch.set_num_threads(1)
    models = {
        "PPO": PPO("MlpPolicy", unmasked_env(), seed=0),
        "DQN": DQN("MlpPolicy", unmasked_env(), buffer_size=steps, seed=0),
    }
    seeds = evaluation_seeds(1000)
    random = score_per_deal("logofix-solo", "random", None, seeds)
    print(f"random: {estimate(random)}")
    for name, model in models.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.zip")
            model.learn(steps).save(path)
            scores = score_per_deal("logofix-solo", path, None, seeds)
        print(f"{name}: {estimate(scores)}, less random {estimate(scores - random)}", flush=True)


if __name__ == "__main__":
    main()
