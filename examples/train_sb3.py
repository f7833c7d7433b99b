"""Train Stable-Baselines3's MaskablePPO, with its stock MlpPolicy, in one seat.

pip install sb3-contrib
python examples/train_sb3.py unikato
"""

import argparse

import torch
from logikato.evaluation import evaluate
from logikato.training import SingleSeatVecEnv
from sb3_contrib import MaskablePPO

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="unikato")
parser.add_argument("--steps", type=int, default=100_000)
parser.add_argument("--deals", type=int, default=1000, help="for the final score")
parser.add_argument("--out", default="sb3_model.zip")
args = parser.parse_args()
torch.set_flush_denormal(True)  # Adam's moments for rare actions decay to slow, tiny floats

# MaskablePPO finds the env's action_masks() by itself.
envs = SingleSeatVecEnv(
    args.config, 64, encoding="aligned", opponent="greedy", skip_forced=True, on_illegal="raise"
)
model = MaskablePPO(
    "MlpPolicy", envs, n_steps=32, batch_size=256, n_epochs=3, learning_rate=2e-3, seed=0
)
model.learn(args.steps)
model.save(args.out)  # `logikato evaluate CONFIG sb3_model.zip greedy` takes it too

result = evaluate(args.config, [args.out, "greedy"], args.deals)
print("score:", result["matches"][0]["scores"][args.out])
