"""The agent that a weights file holds, whichever its network."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..encoding import Game, Position, load_encoding
from ..encoding.features import Features
from ..encoding.graphs import Graphs
from ..errors import LogikatoError, one_line, require_extra
from ..importing import imported
from .agent import Agent
from .learned import LearnedAgent, RatingAgent
from .networks.layers import Layers
from .networks.relational import Relational
from .weight_files import Weights, network_of, read_weights, warn_of_other_rules

# A header's `network`, by default the first. Only the last needs torch, and the policy's own class.
SCORING, RELATIONAL, LAYERS, TORCH = "scoring", "relational", "layers", "torch"
_TORCH_AGENT = f"{__package__.rpartition('.')[0]}.training.runs.design:torch_agent"


class EncodedAgent(RatingAgent):
    """A network that gives a score to each action of an encoding."""

    def __init__(
        self, game: Game, seed: int | None, weights: Weights, deterministic: bool = True
    ) -> None:
        super().__init__(game, seed, deterministic)
        self.weights, (tensors, header) = weights, weights
        self._encoding = encoding = load_encoding(game, header["encoding"])
        self._network = (
            Relational(tensors, Graphs(encoding))
            if header["network"] == RELATIONAL and encoding
            else Layers(tensors, header["layers"])
        )

    def _rate(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, ...]:
        arrays = {"observation": observations, "action_mask": masks}
        numbers = np.where(masks, np.arange(masks.shape[1]), -1)
        if self._encoding:
            encoded = self._encoding.encode(observations, masks)
            seen, numbers = self._encoding.arrays(encoded.values), encoded.numbers
            fields = seen if isinstance(seen, Mapping) else {"observation": seen}
            arrays = {**fields, "action_mask": encoded.masks}
        if not (legal := numbers >= 0).any(axis=1).all():
            raise LogikatoError("the mask allows no move that the rules do")
        starts = np.append(0, legal.sum(axis=1).cumsum())
        return starts, numbers[legal].astype(np.int64), self._network(arrays)[legal]


def stored_agent(
    path: Path, game: Game, seed: int | None, deterministic: bool = True, *, warn: bool = True
) -> Agent:
    """Weights of other rules only earn a warning, if they fit."""
    weights = read_weights(path)
    kind, trained_on = weights.header.get("network", SCORING), weights.header["rules"].get("game")
    if kind == SCORING:
        network = network_of(weights, Features(game), path)
        agent: Any = LearnedAgent(game, seed, network, deterministic)
    else:
        if kind == TORCH:
            require_extra("train", "sb3_contrib")
        make = imported(_TORCH_AGENT) if kind == TORCH else EncodedAgent
        try:
            if trained_on != game.config.game:
                raise ValueError("that is another game")
            if not all(np.isfinite(tensor).all() for tensor in weights.tensors.values()):
                raise ValueError("a tensor is damaged")
            agent, position = make(game, seed, weights, deterministic), Position(game, 0)
            agent.probabilities(position.observe(position.to_move or 0))
        except LogikatoError as error:
            raise LogikatoError(f"weights {path}: {error}") from None
        except Exception as error:  # tensors of the wrong shape can raise anything
            raise LogikatoError(
                f"weights {path} do not fit {game.config.name}: they were trained on "
                f"{weights.header.get('config')} ({one_line(error, 120)})"
            ) from None
    if warn:
        warn_of_other_rules(weights, game, path)
    return agent
