"""Train Stable-Baselines3's MaskablePPO, with its stock MlpPolicy, in one seat.

pip install sb3-contrib
python examples/train_sb3.py logofix-solo
"""

import argparse

import gymnasium
import logikato
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.wrappers import FlatObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="logofix-solo")
parser.add_argument("--steps", type=int, default=16_384)
parser.add_argument("--deals", type=int, default=400, help="for the final score")
parser.add_argument("--out", default="sb3_model.zip")
args = parser.parse_args()


def make_env():
    # MaskablePPO finds the env's action_masks() by itself. "raise" stops at an illegal move.
    env = gymnasium.make(logikato.env_id(args.config), opponent="random", on_illegal="raise")
    return FlatObservation(env)


envs = make_vec_env(make_env, n_envs=16, seed=0)
model = MaskablePPO(
    "MlpPolicy", envs, n_steps=64, batch_size=256, n_epochs=4, learning_rate=1e-3, seed=0
)
model.learn(args.steps)
model.save(args.out)  # `logikato evaluate CONFIG sb3_model.zip` takes it too

seeds = evaluation_seeds(args.deals)
learned, chance = (
    score_per_deal(args.config, who, "random", seeds) for who in (args.out, "random")
)
print(f"score {estimate(learned)}; less random's on the same deals {estimate(learned - chance)}")
