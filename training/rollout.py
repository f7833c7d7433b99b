"""The moves of one rollout, by any seats, in the place of SB3's rollout buffer."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from ..agents.agent import row_of
from ..encoding.features import FeatureBatch
from ..errors import LogikatoError

MAX_BYTES = 8 << 30
TOO_LARGE = "a rollout would exceed 8 GB; lower training.envs or training.rollout"
_OPEN, _END = -2, -1  # in place of the same seat's next move
_MOVE = np.dtype(
    [
        ("action", np.int64),
        ("following", np.int64),
        ("value", np.float32),
        ("log_prob", np.float32),
        ("reward", np.float32),
    ]
)
# What a policy was shown: its features, or a dict of `observation` and `action_mask`.
Seen = Any


class Rollout:
    """Each seat has a return of its own, from its own moves and rewards.

    A move is *open* until its seat decides again or the game ends. One that is open at the end of
    a rollout is carried over to the next, since leaving it out would favour games that end soon.
    """

    def __init__(
        self, games: int, players: int, length: int, gamma: float, decay: float, device: Any
    ) -> None:
        self.gamma, self.gae_lambda, self.device = gamma, decay, device
        self._moves = np.zeros(length + games * players, _MOVE)
        self._latest = np.full((games, players), -1)
        self._parts: list[Seen] = []
        self._cuts, self._bytes = [0], 0

    def reset(self) -> None:
        """Forget all but the open moves."""
        if not self._parts:
            return
        playing = self._latest >= 0
        kept = self._latest[playing]
        self._parts, self._cuts = [_taken(_joined(self._parts), kept)], [0, len(kept)]
        self._moves[: len(kept)], self._latest[playing] = self._moves[kept], np.arange(len(kept))
        self._bytes = 0

    def add(
        self,
        rows: np.ndarray,
        seats: np.ndarray,
        seen: Seen,
        chosen: Sequence[np.ndarray],
        earned: np.ndarray,
        potentials: Any = 0.0,
    ) -> None:
        """`chosen` has actions, values and log-probabilities; `earned` is since the last move."""
        self._bytes += _size(seen)
        if self._bytes > MAX_BYTES:
            raise LogikatoError(TOO_LARGE)
        first, last = self._cuts[-1], self._cuts[-1] + len(rows)
        new, numbers = self._moves[first:last], np.arange(first, last)
        new["action"], new["value"], new["log_prob"] = chosen
        new["following"], new["reward"] = _OPEN, -potentials
        self._close(self._latest[rows, seats], numbers, earned + self.gamma * potentials)
        self._latest[rows, seats] = numbers
        self._parts.append(seen)
        self._cuts.append(last)

    def end(self, rows: np.ndarray, earned: np.ndarray) -> None:
        """These games are over. `earned` has a column per seat."""
        self._close(self._latest[rows], np.full(earned.shape, _END), earned)
        self._latest[rows] = -1

    def compute_returns_and_advantage(self) -> None:
        moves = self._moves[: self._cuts[-1]]
        advantages = np.zeros(len(moves), np.float32)
        for first, last in zip(self._cuts[-2::-1], self._cuts[:0:-1], strict=True):
            part = moves[first:last]
            following = np.maximum(part["following"], 0)
            onward = moves["value"][following] + self.gae_lambda * advantages[following]
            gain = part["reward"] + self.gamma * onward * (part["following"] >= 0) - part["value"]
            advantages[first:last] = gain * (part["following"] != _OPEN)
        self._closed = closed = np.flatnonzero(moves["following"] != _OPEN)
        self._parts = [_joined(self._parts)]
        self.actions, self.log_probs = moves["action"][closed], moves["log_prob"][closed]
        self.values, self.advantages = moves["value"][closed], advantages[closed]
        self.returns = self.values + self.advantages

    def size(self) -> int:
        """How many moves there are to learn from."""
        return len(self._closed)

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Shuffled batches of equal size, since a last one of a single move has no variance."""
        order = np.random.permutation(self.size())
        for chosen in np.array_split(order, max(self.size() // batch_size, 1)):
            seen, masks = policy_inputs(_taken(self._parts[0], self._closed[chosen]), self.device)
            columns = self.actions, self.values, self.log_probs, self.advantages, self.returns
            actions, values, log_probs, advantages, returns = (
                torch.as_tensor(column[chosen], device=self.device) for column in columns
            )
            yield MaskableRolloutBufferSamples(
                seen, actions, values, log_probs, advantages, returns, masks
            )

    def _close(self, moves: np.ndarray, following: np.ndarray, rewards: np.ndarray) -> None:
        made = moves >= 0
        self._moves["following"][moves[made]] = following[made]
        self._moves["reward"][moves[made]] += rewards[made]


def policy_inputs(seen: Seen, device: Any) -> tuple[Any, Any]:
    """The observations and masks that a policy's methods take."""
    if isinstance(seen, FeatureBatch):
        return seen, None
    return _tensors(seen["observation"], device), _tensors(seen["action_mask"], device)


def _tensors(arrays: Any, device: Any) -> Any:
    if isinstance(arrays, dict):
        return {key: _tensors(each, device) for key, each in arrays.items()}
    return torch.as_tensor(arrays, device=device)


def _taken(seen: Seen, chosen: np.ndarray) -> Seen:
    return seen.take(chosen) if isinstance(seen, FeatureBatch) else row_of(seen, chosen)


def _joined(parts: Sequence[Seen]) -> Seen:
    if len(parts) == 1:
        return parts[0]
    if isinstance(parts[0], dict):
        return {key: _joined([part[key] for part in parts]) for key in parts[0]}
    return FeatureBatch.join(parts) if isinstance(parts[0], FeatureBatch) else np.concatenate(parts)


def _size(seen: Seen) -> int:
    if isinstance(seen, np.ndarray):
        return seen.nbytes
    return sum(map(_size, seen.values() if isinstance(seen, dict) else seen))
