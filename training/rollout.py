"""The moves of one rollout, by any seats, in the place of SB3's rollout buffer."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from ..agents.agent import row_of
from ..encoding.features import FeatureBatch
from ..errors import LogikatoError
from .tensors import Arrays, join_arrays

MAX_BYTES = 8 << 30
TOO_LARGE = "a rollout would exceed 8 GB; lower training.envs or training.rollout"
# In the place of a seat's next move: it is still to come, or the game has ended.
_OPEN = -2
_END = -1
_MOVE = np.dtype(
    [
        ("action", np.int64),
        ("next_move", np.int64),  # The index of the same seat's next move.
        ("value", np.float32),
        ("log_prob", np.float32),
        ("reward", np.float32),
    ]
)
# What a policy was shown: its features, or a dict of `observation` and `action_mask`.
Inputs = FeatureBatch | dict[str, Arrays]


class Decisions(NamedTuple):
    """The learner's moves in the games `rows`, and what its policy saw and said."""

    rows: np.ndarray
    inputs: Inputs
    actions: np.ndarray
    values: np.ndarray
    log_probs: np.ndarray


class Rollout:
    """The moves of the learner in any seats, each of which has a return of its own.

    A move is *open* until its seat decides again or the game ends. One that is open at the end of
    a rollout is carried over to the next, since leaving it out would favour games that end soon.

    Args:
        games: How many games are played at once.
        players: The seats in each game.
        length: The most moves in one rollout.
        gamma: The discount from one move of a seat to its next.
        gae_lambda: The factor of generalised advantage estimation.
        device: Where the batches of `get` are put.
    """

    def __init__(
        self,
        games: int,
        players: int,
        length: int,
        gamma: float,
        gae_lambda: float,
        device: torch.device,
    ) -> None:
        self.gamma = gamma
        self.gae_lambda = gae_lambda
        self.device = device
        self._moves = np.zeros(length + games * players, _MOVE)
        self._open_moves = np.full((games, players), -1)
        self._inputs: list[Inputs] = []
        self._ends = [0]  # Where the moves of each call of `add` end.
        self._bytes = 0

    def reset(self) -> None:
        """Forget all but the open moves."""
        if not self._inputs:
            return
        has_moved = self._open_moves >= 0
        kept = self._open_moves[has_moved]
        self._inputs = [_take(_join(self._inputs), kept)]
        self._moves[: len(kept)] = self._moves[kept]
        self._open_moves[has_moved] = np.arange(len(kept))
        self._ends = [0, len(kept)]
        self._bytes = 0

    def add(
        self,
        decisions: Decisions,
        seats: np.ndarray,
        earned: np.ndarray,
        potentials: np.ndarray | float = 0.0,
    ) -> None:
        """Add the moves of `seats`, which have `earned` so much since their previous moves.

        `potentials` are those of the positions, for potential-based shaping.
        """
        self._bytes += _size(decisions.inputs)
        if self._bytes > MAX_BYTES:
            raise LogikatoError(TOO_LARGE)
        start = self._ends[-1]
        end = start + len(seats)
        moves = self._moves[start:end]
        moves["action"] = decisions.actions
        moves["value"] = decisions.values
        moves["log_prob"] = decisions.log_probs
        moves["next_move"] = _OPEN
        moves["reward"] = -potentials
        indices = np.arange(start, end)
        previous = self._open_moves[decisions.rows, seats]
        self._close(previous, indices, earned + self.gamma * potentials)
        self._open_moves[decisions.rows, seats] = indices
        self._inputs.append(decisions.inputs)
        self._ends.append(end)

    def end(self, rows: np.ndarray, earned: np.ndarray) -> None:
        """Close the open moves of the finished games `rows`. `earned` has a column per seat."""
        self._close(self._open_moves[rows], np.full(earned.shape, _END), earned)
        self._open_moves[rows] = -1

    def compute_returns_and_advantage(self) -> None:
        """Estimate the advantages by GAE, along each seat's own moves."""
        moves = self._moves[: self._ends[-1]]
        advantages = np.zeros(len(moves), np.float32)
        for start, end in reversed(list(itertools.pairwise(self._ends))):
            part = moves[start:end]
            next_moves = np.maximum(part["next_move"], 0)
            onward = moves["value"][next_moves] + self.gae_lambda * advantages[next_moves]
            returns = part["reward"] + self.gamma * np.where(part["next_move"] >= 0, onward, 0)
            advantages[start:end] = np.where(part["next_move"] == _OPEN, 0, returns - part["value"])
        self._closed = np.flatnonzero(moves["next_move"] != _OPEN)
        self._inputs = [_join(self._inputs)]
        self.actions = moves["action"][self._closed]
        self.log_probs = moves["log_prob"][self._closed]
        self.values = moves["value"][self._closed]
        self.advantages = advantages[self._closed]
        self.returns = self.values + self.advantages

    def size(self) -> int:
        """Return how many moves there are to learn from."""
        return len(self._closed)

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Yield the moves in shuffled batches of at least `batch_size`, if there are so many.

        The remainder is spread over the batches, since a single move's advantage has no variance.
        """
        columns = self.actions, self.values, self.log_probs, self.advantages, self.returns
        order = np.random.permutation(self.size())
        for chosen in np.array_split(order, max(self.size() // batch_size, 1)):
            inputs = _take(self._inputs[0], self._closed[chosen])
            observations, masks = policy_inputs(inputs, self.device)
            tensors = [torch.as_tensor(column[chosen], device=self.device) for column in columns]
            yield MaskableRolloutBufferSamples._make([observations, *tensors, masks])

    def _close(self, moves: np.ndarray, next_moves: np.ndarray, rewards: np.ndarray) -> None:
        exists = moves >= 0  # A seat's first move has none before it.
        self._moves["next_move"][moves[exists]] = next_moves[exists]
        self._moves["reward"][moves[exists]] += rewards[exists]


def policy_inputs(inputs: Inputs, device: torch.device) -> tuple[Arrays, torch.Tensor | None]:
    """Return the observations and masks in `inputs` as a policy on `device` takes them."""
    if isinstance(inputs, FeatureBatch):
        return inputs, None
    tensors = join_arrays(lambda arrays: torch.as_tensor(arrays[0], device=device), [inputs])
    return tensors["observation"], tensors["action_mask"]


def _take(inputs: Inputs, indices: np.ndarray) -> Inputs:
    return inputs.take(indices) if isinstance(inputs, FeatureBatch) else row_of(inputs, indices)


def _join(parts: list[Arrays]) -> Inputs:
    if len(parts) == 1:
        return parts[0]
    if isinstance(parts[0], FeatureBatch):
        return FeatureBatch.join(parts)
    return join_arrays(np.concatenate, parts)


def _size(inputs: Arrays) -> int:
    if isinstance(inputs, np.ndarray):
        return inputs.nbytes
    return sum(map(_size, inputs.values() if isinstance(inputs, dict) else inputs))
