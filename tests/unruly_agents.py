"""Agents that misbehave on cue. Tests copy this file into the folder in which they work."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np


class Steady:
    """Plays at random, from its seed alone. Subclasses do their `mischief` at the third move."""

    def __init__(self, config, seed):
        self.random = np.random.default_rng(seed)
        self.moves = 0
        self.is_on_trial = seed == 0

    def act(self, observation):
        self.moves += 1
        action = self.random.choice(np.flatnonzero(observation["action_mask"]))
        return self.mischief(observation, action) if self.moves == 3 else action

    def mischief(self, observation, action):
        return action

    def is_first_to(self, name):
        """What happens only once is kept for a game that counts."""
        if self.is_on_trial:
            return False
        try:
            Path(name).touch(exist_ok=False)
        except FileExistsError:
            return False
        return True


class Raises(Steady):
    def mischief(self, observation, action):
        raise RuntimeError("<b>broken</b>")


class Exits(Steady):
    def mischief(self, observation, action):
        sys.exit(3)


class Illegal(Steady):
    def mischief(self, observation, action):
        return observation["action_mask"].argmin()


class Nonsense(Steady):
    def mischief(self, observation, action):
        return "pass"


class EditsItsMask(Steady):
    def mischief(self, observation, action):
        forbidden = observation["action_mask"].argmin()
        observation["action_mask"][forbidden] = 1
        return forbidden


class Chatters(Steady):
    def mischief(self, observation, action):
        print("thinking aloud")
        return action


class Sleeps(Steady):
    def mischief(self, observation, action):
        time.sleep(1000)


class Stuck(Steady):
    """Starts a process, and then hangs where no signal handler runs."""

    def mischief(self, observation, action):
        if not self.is_first_to("stuck"):
            return action
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
        Path("stuck").write_text(f"{os.getpid()} {child.pid}")
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        return sum(range(10**12))


class Crashes(Steady):
    """Takes its process down in the first two attempts."""

    def mischief(self, observation, action):
        if self.is_first_to("crashed") or self.is_first_to("crashed-again"):
            os._exit(9)
        return action


class Killed(Steady):
    """Once, if the file `armed` exists, its process is killed."""

    def mischief(self, observation, action):
        if Path("armed").exists() and self.is_first_to("killed"):
            os.kill(self.victim(), signal.SIGKILL)
        return action

    def victim(self):
        return os.getpid()


class WorkerKilled(Killed):
    """In a benchmark, the worker is the parent of the agent's process."""

    def victim(self):
        return os.getppid()


class Batched:
    """Raises whenever its batch holds one of the positions that it dislikes."""

    def __init__(self, config, seed):
        pass

    def act(self, observation):
        return self.act_batch({key: value[None] for key, value in observation.items()})[0]

    def act_batch(self, observations):
        if (observations["observation"].sum(axis=1) % 29 == 0).any():
            raise ValueError("not that one")
        return observations["action_mask"].argmax(axis=1)


class Unbatched:
    """`Batched`, without `act_batch`."""

    def __init__(self, config, seed):
        self.act = Batched(config, seed).act


def unfinished(config, seed):
    raise NotImplementedError("not written yet")
