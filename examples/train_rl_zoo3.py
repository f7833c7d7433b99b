"""Train with RL Zoo3: its own command line, with MaskablePPO added as `ppo_mask`.

pip install rl_zoo3 && pip install 'chardet>=7.7,<8'  # the first goes back to chardet 6
python examples/train_rl_zoo3.py unikato

Other arguments, such as `--seed`, go to the Zoo. It reads rl_zoo3.yml beside this file.
"""

import argparse
import sys
from pathlib import Path

import logikato
import rl_zoo3.exp_manager
import torch
from logikato.evaluation import evaluate
from rl_zoo3.train import train
from rl_zoo3.utils import ALGOS
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="unikato")
parser.add_argument("--steps", type=int, default=-1, help="by default those of rl_zoo3.yml")
parser.add_argument("--deals", type=int, default=1000, help="for the final score")
parser.add_argument("--log-folder", "-f", type=Path, default=Path("logs"))
args, zoo_arguments = parser.parse_known_args()
torch.set_flush_denormal(True)  # Adam's moments for rare actions decay to slow, tiny floats

# The Zoo knows no masks, and its own evaluation callback would play without them.
ALGOS["ppo_mask"] = MaskablePPO
rl_zoo3.exp_manager.EvalCallback = MaskableEvalCallback

sys.argv[1:] = [
    "--algo=ppo_mask",
    "--gym-packages=logikato",
    f"--env={logikato.env_id(args.config, 'aligned')}",
    f"--conf-file={Path(__file__).with_name('rl_zoo3.yml')}",
    f"--n-timesteps={args.steps}",
    f"--log-folder={args.log_folder}",
    "--seed=0",
    *zoo_arguments,
]
train()

saved_models = args.log_folder.glob("ppo_mask/*/logikato-*.zip")
model = max(saved_models, key=lambda file: file.stat().st_mtime)  # The one that was just trained.
result = evaluate(args.config, [model, "greedy"], args.deals)
print("score:", result["matches"][0]["scores"][str(model)])
