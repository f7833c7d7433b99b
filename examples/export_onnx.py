"""Export an SB3 model of the aligned encoding to ONNX, and play a few games with the export.

pip install sb3-contrib onnx onnxscript onnxruntime
python examples/export_onnx.py mine.zip unikato-points

The export is a plain network from observations to a score for each action. Whoever runs it must
apply the mask. With a features extractor of your own, put `policy.pi_features_extractor` first.
"""

import argparse
from pathlib import Path

import gymnasium
import logikato
import numpy as np
import onnxruntime
import torch
from sb3_contrib import MaskablePPO


def export(model, path):
    """Write the policy network of `model` to `path`, for batches of any size."""
    policy = model.policy
    network = torch.nn.Sequential(policy.mlp_extractor.policy_net, policy.action_net).eval()
    example = torch.zeros(2, *model.observation_space.shape)
    any_rows = [{0: torch.export.Dim("rows")}]
    torch.onnx.export(
        network, (example,), path, input_names=["observations"], dynamic_shapes=any_rows
    )


def agreement(model, path, config, moves=200):
    """Return the share of positions in which the export makes the same move as the model."""
    session = onnxruntime.InferenceSession(path)
    env = gymnasium.make(logikato.env_id(config, "aligned"))
    observation, info = env.reset(seed=0)
    same = 0
    for _ in range(moves):
        mask = info["action_mask"]
        scores = session.run(None, {"observations": observation[None]})[0][0]
        action = np.where(mask, scores, -np.inf).argmax()
        same += action == model.predict(observation, action_masks=mask, deterministic=True)[0]
        observation, _, terminated, _, info = env.step(action)
        if terminated:
            observation, info = env.reset()
    return same / moves


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", type=Path, help="a MaskablePPO .zip")
    parser.add_argument("config", help="the config that it was trained on")
    args = parser.parse_args()
    path = args.model.with_suffix(".onnx")
    if path.exists():
        parser.error(f"{path} exists already")
    model = MaskablePPO.load(args.model, device="cpu")
    export(model, path)
    print(f"wrote {path}, which agrees in {agreement(model, path, args.config):.0%} of the moves")
