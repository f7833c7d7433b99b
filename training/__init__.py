"""Training with Stable-Baselines3. Needs the extra `train`."""

from ..errors import require_extra

require_extra("train", "torch", "sb3_contrib", "tensorboard")

from .callbacks import CurveCallback, SelfPlayCallback  # noqa: E402
from .policy import ActionScoringPolicy  # noqa: E402
from .ppo import SelfPlayPPO  # noqa: E402
from .relational import RelationalPolicy  # noqa: E402
from .runs.trainer import resume, train  # noqa: E402
from .sb3_models.conversion import convert  # noqa: E402
from .self_play import SelfPlayEnv  # noqa: E402
from .vec_env import SingleSeatVecEnv  # noqa: E402

__all__ = [
    "ActionScoringPolicy",
    "CurveCallback",
    "RelationalPolicy",
    "SelfPlayCallback",
    "SelfPlayEnv",
    "SelfPlayPPO",
    "SingleSeatVecEnv",
    "convert",
    "resume",
    "train",
]
