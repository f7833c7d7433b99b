"""A trained policy as an agent, whichever network its weights file holds."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..encoding import Game, Observation, Position, load_encoding
from ..encoding.encodings import NO_ACTION
from ..encoding.features import FeatureBatch, Features
from ..encoding.graphs import Graphs
from ..errors import LogikatoError, one_line, require_extra
from ..importing import imported
from ..rules.compiler import typed_once
from ..validation import check_value
from .adapter import encode
from .agent import Agent, BatchAgent
from .networks import layers, relational
from .networks.scoring import Network, best_of_each, score_all, unusable_tensor
from .weight_files import (
    RELATIONAL,
    SCORING,
    TORCH,
    Weights,
    changed_options,
    read_weights,
    rules_of,
    warn_of_other_rules,
)

# It belongs to a later layer and needs torch, so it is imported by name, when asked for.
_TORCH_AGENT = "logikato.training.runs.design:torch_agent"
_FORBIDDEN_LOGIT = -1e30
_score_all = typed_once(score_all)  # `Network.of` and `Features` always give the same types.


class Logits(NamedTuple):
    """A policy's output for a batch. Entries `starts[i]:starts[i + 1]` belong to observation i."""

    starts: np.ndarray
    actions: np.ndarray  # packed numbers
    values: np.ndarray


class ScoringPolicy:
    """The network in `weights`, which scores each legal action of `game` by its features.

    Attributes:
        features: The version of the game's features that the weights were trained on.
        network: The weights, as compiled code reads them.
    """

    def __init__(self, game: Game, weights: Weights) -> None:
        newest = Features(game)
        versions = {features.encoding: features for features in newest.versions()}
        trained_on = weights.header["encoding"]
        if trained_on not in versions:
            raise ValueError(f"they read {trained_on}, but it has {newest.encoding}")
        self.features = versions[trained_on]
        damaged = unusable_tensor(weights.tensors, self.features)
        if damaged:
            raise LogikatoError(f"they are damaged: the tensor {damaged!r} is not usable")
        self.network = Network.of(weights.tensors)

    def scores(self, observations: np.ndarray) -> tuple[FeatureBatch, np.ndarray]:
        """Return the features of these packed observations, and the logit of each of their rows."""
        batch = self.features.describe(observations)
        if (batch.starts[1:] == batch.starts[:-1]).any():
            raise LogikatoError("this observation is not that of the seat to move")
        scores = np.empty(len(batch.rows), np.float32)
        _score_all(self.network, batch, scores)
        return batch, scores

    def logits(self, observations: np.ndarray, masks: np.ndarray) -> Logits:
        """Return the logits for these packed observations and masks."""
        batch, scores = self.scores(observations)
        scores[masks[batch.owners(), batch.actions] == 0] = _FORBIDDEN_LOGIT
        return Logits(batch.starts, batch.actions, scores)


class EncodedPolicy:
    """The network in `weights`, which reads the arrays of one of the encodings of `game`."""

    def __init__(self, game: Game, weights: Weights) -> None:
        tensors, header = weights
        self._encoding = load_encoding(game, header["encoding"])
        if weights.network == RELATIONAL and self._encoding:
            graphs = Graphs(self._encoding)
            self._score = functools.partial(relational.score_actions, tensors, graphs)
        else:
            self._score = functools.partial(layers.score_actions, tensors, header["layers"])

    def logits(self, observations: np.ndarray, masks: np.ndarray) -> Logits:
        """Return the logits for these packed `observations` and `masks`."""
        shown, numbers = encode(self._encoding, observations, masks)
        arrays = self._encoding.for_agent(shown) if self._encoding else shown
        is_legal = numbers != NO_ACTION
        counts = is_legal.sum(axis=1)
        if not counts.all():
            raise LogikatoError("the mask allows no move that the rules do")
        actions = numbers[is_legal].astype(np.int64)
        return Logits(np.append(0, counts.cumsum()), actions, self._score(arrays))


class LearnedAgent(BatchAgent):
    """Plays a trained policy without torch.

    Args:
        game: The game that the agent plays.
        seed: The seed from which it samples.
        weights: The policy's weights.
        deterministic: Whether it plays its likeliest move, or else samples from the policy.
    """

    def __init__(
        self, game: Game, seed: int | None, weights: Weights, deterministic: bool = True
    ) -> None:
        super().__init__(game, seed)
        self.weights = weights
        self.deterministic = deterministic
        policy_class = ScoringPolicy if weights.network == SCORING else EncodedPolicy
        self.policy: ScoringPolicy | EncodedPolicy = policy_class(game, weights)

    def probabilities(self, observation: Observation) -> np.ndarray:
        """Return the policy's distribution, also if the agent plays only its likeliest move."""
        return self._softmax(self.policy.logits(*self._one_decision(observation).values()))

    def act_with_probabilities(self, observation: Observation) -> tuple[int, np.ndarray]:
        """Return `act(observation)` and `probabilities(observation)`, from one forward pass."""
        logits = self.policy.logits(*self._one_decision(observation).values())
        return int(self._pick(logits)[0]), self._softmax(logits)

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self._pick(self.policy.logits(observations, masks))

    def _pick(self, logits: Logits) -> np.ndarray:
        values = logits.values
        if not self.deterministic:
            # The largest logit after Gumbel noise is a sample from the softmax.
            values = (values + self._random.gumbel(size=len(values))).astype(values.dtype)
        chosen = np.empty(len(logits.starts) - 1, np.int64)
        best_of_each(logits.starts, values, logits.actions, chosen)
        return chosen

    def _softmax(self, logits: Logits) -> np.ndarray:
        odds = np.zeros(self.game.num_actions)
        odds[logits.actions] = np.exp(logits.values - logits.values.max())
        return odds / odds.sum()


def stored_agent(
    path: Path, game: Game, warn: bool, seed: int | None, deterministic: bool = True
) -> Agent:
    """Return the agent whose weights are in the file `path`, if they fit `game`.

    With `warn`, weights that fit but were trained on other rules draw a warning. `seed` and
    `deterministic` are those of `LearnedAgent`.
    """
    deterministic = check_value("deterministic", deterministic, bool)
    weights = read_weights(path)
    agent_class = LearnedAgent
    if weights.network == TORCH:
        require_extra("train", "sb3_contrib")
        agent_class = imported(_TORCH_AGENT)
    try:
        if weights.header["rules"].get("game") != game.config.game:
            raise ValueError("that is another game")
        for name, tensor in weights.tensors.items():
            if not np.isfinite(tensor).all():
                raise LogikatoError(f"they are damaged: the tensor {name!r} is not finite")
        agent = agent_class(game, seed, weights, deterministic)
        if weights.network != SCORING:  # Only a forward pass shows whether the shapes fit.
            position = Position(game, 0)
            agent.probabilities(position.observe(position.to_move or 0))
    except LogikatoError as error:
        raise LogikatoError(f"weights {path}: {error}") from None
    except Exception as error:  # tensors of the wrong shape can raise anything
        raise LogikatoError(
            f"weights {path} do not fit {game.config.name}: they were trained on "
            f"{weights.header.get('config')} ({one_line(error, 160)})"
        ) from None
    if warn:
        changes = changed_options(weights.header["rules"], rules_of(game))
        warn_of_other_rules(f"the network in {path}", changes)
    return agent
