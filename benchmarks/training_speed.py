"""Steps per second of `logikato train` beside MaskablePPO's defaults on one Connect Four env."""

import argparse
import tempfile
import time
import warnings
from typing import Any

import gymnasium
import numpy as np
import torch
from logikato.training import train
from sb3_contrib import MaskablePPO


class ConnectFour(gymnasium.Env):
    """PettingZoo's env, from the first seat against random play."""

    def __init__(self) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            from pettingzoo.classic import connect_four_v3
        self.game = connect_four_v3.env()
        self.observation_space = self.game.observation_space("player_0")["observation"]
        self.action_space = self.game.action_space("player_0")

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        super().reset(seed=seed)
        self.game.reset()
        self.seen = self.game.observe("player_0")
        return self.seen["observation"], {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        game = self.game
        game.step(action)
        if not game.terminations["player_0"]:
            legal = game.observe("player_1")["action_mask"].nonzero()[0]
            game.step(legal[self.np_random.integers(len(legal))])
        self.seen, over = game.observe("player_0"), game.terminations["player_0"]
        return self.seen["observation"], game.rewards["player_0"], over, False, {}

    def action_masks(self) -> np.ndarray:
        return self.seen["action_mask"]


def peer_speed(threads: int) -> float:
    torch.set_num_threads(threads)
    model = MaskablePPO("MlpPolicy", ConnectFour(), seed=0).learn(2048)
    started = time.perf_counter()
    return model.learn(4 * 2048).num_timesteps / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=5, help="of training logikato")
    minutes = parser.parse_args().minutes
    peer = max(peer_speed(1), peer_speed(2))
    print(f"Connect Four: {peer:,.0f} steps/s, the better of one and two threads")
    with tempfile.TemporaryDirectory() as folder:
        progress = train("unikato", folder, minutes=minutes)
    speed = progress.steps / progress.seconds
    print(f"unikato, curve and checkpoints included: {speed:,.0f} steps/s, x {speed / peer:.1f}")


if __name__ == "__main__":
    main()
