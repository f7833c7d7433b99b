"""Train with RL Zoo3: its own command line, with MaskablePPO added as `ppo_mask`.

pip install rl_zoo3
python examples/train_rl_zoo3.py logofix-solo

Other arguments, such as `--log-folder`, go to the Zoo. It reads rl_zoo3.yml beside this file.
"""

import argparse
import sys
from pathlib import Path

import logikato
import rl_zoo3.exp_manager
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from rl_zoo3.train import train
from rl_zoo3.utils import ALGOS
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="logofix-solo")
parser.add_argument("--steps", type=int, default=16_384)
parser.add_argument("--deals", type=int, default=400, help="for the final score")
parser.add_argument("--log-folder", "-f", type=Path, default=Path("logs"))
args, for_the_zoo = parser.parse_known_args()

# The Zoo knows no masks, and its own evaluation callback would play without them.
ALGOS["ppo_mask"] = MaskablePPO
rl_zoo3.exp_manager.EvalCallback = MaskableEvalCallback

sys.argv[1:] = [
    "--algo=ppo_mask",
    "--gym-packages=logikato",
    f"--env={logikato.env_id(args.config)}",
    f"--conf-file={Path(__file__).with_name('rl_zoo3.yml')}",
    f"--n-timesteps={args.steps}",
    f"--eval-freq={args.steps // 2}",
    f"--log-folder={args.log_folder}",
    "--seed=0",
    *for_the_zoo,
]
train()

model = max(args.log_folder.glob("ppo_mask/*/logikato-*.zip"), key=lambda zip: zip.stat().st_mtime)
seeds = evaluation_seeds(args.deals)
learned, chance = (score_per_deal(args.config, who, "random", seeds) for who in (model, "random"))
print(f"score {estimate(learned)}; less random's on the same deals {estimate(learned - chance)}")
