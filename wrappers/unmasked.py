"""Ways in for algorithms that know no action masks."""

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from ..encoding import Game, load_encoding, load_game
from ..envs.spaces import tag, tagged
from ..errors import LogikatoError
from .learner import packed_game


class BestLegalAction(gymnasium.ActionWrapper, gymnasium.utils.RecordConstructorArgs):
    """The agent gives a score for each action, and the best legal one is played.

    This suits algorithms with continuous actions, such as PPO or SAC. For DQN, make the env with
    `on_illegal="random"` instead.

    Args:
        env: A single-seat Gymnasium env in any encoding.
    """

    def __init__(self, env: gymnasium.Env) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        num_actions = (load_encoding(env) or load_game(env)).num_actions
        self.action_space = spaces.Box(-1, 1, (num_actions,))
        vars(self.action_space)["logikato_skip_forced"] = tag(env.action_space, "skip_forced")

    def action(self, action: ArrayLike) -> int:
        """Return the legal action with the highest entry in `action`, the vector of scores."""
        scores = np.asarray(action, np.float64)
        if scores.shape != self.action_space.shape or np.isnan(scores).any():
            raise LogikatoError(f"expected scores of shape {self.action_space.shape}, without NaN")
        legal = np.flatnonzero(self.env.get_wrapper_attr("action_masks")())
        return int(legal[scores[legal].argmax()]) if len(legal) else 0


class FlatObservation(gymnasium.ObservationWrapper, gymnasium.utils.RecordConstructorArgs):
    """Gives one float vector, for `MlpPolicy`: the observation scaled by its bounds, then the mask.

    Args:
        env: A single-seat Gymnasium env in the packed encoding.
    """

    def __init__(self, env: gymnasium.Env) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self._game = game = packed_game(env, "FlatObservation")
        size = game.layout.size + game.num_actions
        self.observation_space = tagged(spaces.Box(-1, 1, (size,)), game)

    def observation(self, observation: dict[str, np.ndarray]) -> np.ndarray:
        """Return the env's `observation` as one vector."""
        return flatten(self._game, observation)


def flatten(game: Game, observation: dict[str, np.ndarray]) -> np.ndarray:
    """Return a packed `observation` of `game`, or a batch, as `FlatObservation` shows it."""
    scaled = observation["observation"] / game.layout.scale
    return np.concatenate([scaled, observation["action_mask"]], axis=-1, dtype=np.float32)
