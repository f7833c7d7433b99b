"""The agent that played benchmark-v3."""

import numpy as np


class Drawing:
    def __init__(self, config, seed):
        self.reset(seed)

    def reset(self, seed):
        self.random = np.random.RandomState(seed % 2**32)

    def act(self, observation):
        return self.random.choice(np.flatnonzero(observation["action_mask"]))
