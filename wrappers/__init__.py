"""Adapters for Gymnasium and other frameworks."""

from .action_features import ActionFeatures
from .parallel import TurnBasedParallelEnv
from .shaping import ShapedReward
from .single_seat import SingleSeatEnv
from .unmasked import BestLegalAction, FlatObservation
from .vector import SingleSeatVectorEnv

__all__ = [
    "ActionFeatures",
    "BestLegalAction",
    "FlatObservation",
    "ShapedReward",
    "SingleSeatEnv",
    "SingleSeatVectorEnv",
    "TurnBasedParallelEnv",
]
