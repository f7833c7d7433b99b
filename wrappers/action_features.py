"""Action features in the observation, for policies of your own."""

import gymnasium
import numpy as np
from gymnasium import spaces

from ..encoding.features import Features
from .learner import packed_game

_BOUND = 32.0


class ActionFeatures(gymnasium.ObservationWrapper, gymnasium.utils.RecordConstructorArgs):
    """Adds the hand-made features of the policy `scoring` to the observation.

    `action_features` has a row for each action, which is zero if the action is illegal.
    `position_features` is one row.

    Args:
        env: A single-seat Gymnasium env in the packed encoding.

    Attributes:
        features: Its `action_names` and `position_names` name the columns.
    """

    def __init__(self, env: gymnasium.Env) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self.features = features = Features(packed_game(env, "ActionFeatures"))
        self._shape = features.game.num_actions, len(features.action_names)
        assert isinstance(env.observation_space, spaces.Dict)
        added = {
            "action_features": spaces.Box(-_BOUND, _BOUND, self._shape),
            "position_features": spaces.Box(-_BOUND, _BOUND, (len(features.position_names),)),
        }
        self.observation_space = spaces.Dict(env.observation_space.spaces | added)

    def observation(self, observation: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Return the env's `observation` with the features added."""
        batch = self.features.describe(observation["observation"][None])
        table = np.zeros(self._shape, np.float32)
        table[batch.actions] = batch.rows.clip(-_BOUND, _BOUND)
        table *= observation["action_mask"][:, None]  # The mask may be narrower than the rules'.
        return observation | {"action_features": table, "position_features": batch.positions[0]}
