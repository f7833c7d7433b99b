"""Action features: a row of numbers for each legal action, computed from observations alone."""

import hashlib
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..errors import unknown
from ..rules.compiler import Array, Kernel, compiled, compiled_inline, instantiate
from .game import Game
from .loops import feature_loops


class FeatureKernels(Hashable, Protocol):
    """A row of numbers for each legal action, and one for the position.

    Optional: `NAME`, if a game has several sets of features; and `EARLIER`, for each earlier
    version the lengths of both rows, whose first columns its weights go on reading.
    """

    VERSION: int
    ACTION_FEATURES: tuple[str, ...]
    POSITION_FEATURES: tuple[str, ...]
    CONTEXT: int
    describe: Kernel
    potential: Kernel

    def vocabulary(self, game: Any, /) -> tuple[str, ...]: ...


class FeatureBatch(NamedTuple):
    """Features of n observations. Rows `starts[i]:starts[i + 1]` belong to observation i."""

    positions: np.ndarray  # n x position features
    contexts: np.ndarray  # n x k vocabulary indices plus 1; 0 is padding
    starts: np.ndarray
    rows: np.ndarray  # legal actions x action features
    actions: np.ndarray  # each row's action number
    items: np.ndarray  # each row's vocabulary index plus 1

    @classmethod
    def join(cls, parts: Sequence["FeatureBatch"]) -> "FeatureBatch":
        joined = cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))
        counts = np.concatenate([np.diff(part.starts) for part in parts])
        return joined._replace(starts=np.append(0, counts.cumsum()))

    def take(self, chosen: np.ndarray) -> "FeatureBatch":
        """The features of the observations with these indices."""
        counts = self.starts[chosen + 1] - self.starts[chosen]
        starts = np.append(0, counts.cumsum())
        rows = np.repeat(self.starts[chosen] - starts[:-1], counts) + np.arange(starts[-1])
        by_row = self.rows.take(rows, axis=0), self.actions[rows], self.items[rows]
        return FeatureBatch(self.positions[chosen], self.contexts[chosen], starts, *by_row)

    def allowed_by(self, masks: np.ndarray) -> "FeatureBatch":
        """Without the actions that these masks forbid."""
        kept = masks[self.owners(), self.actions] != 0
        starts, by_row = np.append(0, kept.cumsum())[self.starts], self[3:]
        return FeatureBatch(self.positions, self.contexts, starts, *(each[kept] for each in by_row))

    def owners(self) -> np.ndarray:
        """For each row, the index of its observation."""
        return np.repeat(np.arange(len(self.positions)), np.diff(self.starts))

    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        """The first of each group of equal rows within an observation, and each row's group."""
        firsts, groups, hashes = np.empty((3, len(self.rows)), np.int64)
        bits = self.rows.view(np.int32)
        return firsts[: _group_rows(self.starts, bits, firsts, groups, hashes)], groups


@compiled
def _group_rows(starts: Array, rows: Array, firsts: Array, groups: Array, hashes: Array) -> int:
    count = 0
    for game in range(len(starts) - 1):
        oldest = count
        for row in range(starts[game], starts[game + 1]):
            code = 0
            for column in range(rows.shape[1]):
                code += rows[row, column] * (2 * column * column + 1)
            group = count - 1
            while group >= oldest and (
                hashes[group] != code or rows_differ(rows[row], rows[firsts[group]])
            ):
                group -= 1
            if group < oldest:
                group, firsts[count], hashes[count] = count, row, code
                count += 1
            groups[row] = group
    return count


@compiled_inline
def rows_differ(one: Array, other: Array) -> bool:
    differ = False
    for column in range(len(one)):
        differ |= one[column] != other[column]
    return differ


class Features:
    """A game's features. `encoding` identifies them: weights fit wherever it is the same."""

    def __init__(self, game: Game, version: int | None = None) -> None:
        self.game = game
        self.module = module = game.feature_kernels()
        name = getattr(module, "NAME", game.config.game)
        self._loops = instantiate(feature_loops, name, features=module)
        self._sizes = {module.VERSION: (None, None), **getattr(module, "EARLIER", {})}
        self.version = version or module.VERSION
        if self.version not in self._sizes:
            raise unknown("version of the features", version, list(map(str, self._sizes)))
        actions, positions = self._sizes[self.version]
        self.action_names: tuple[str, ...] = module.ACTION_FEATURES[:actions]
        self.position_names: tuple[str, ...] = module.POSITION_FEATURES[:positions]
        self.vocabulary: tuple[str, ...] = module.vocabulary(game)
        self.encoding = f"{name}-features-{self.version}"
        if self.vocabulary:
            digest = hashlib.sha256("\0".join(self.vocabulary).encode()).hexdigest()
            self.encoding += f"-hidden-facts-{digest[:12]}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Features, (self.game, self.version)

    def versions(self) -> list["Features"]:
        """The game's features in each version that there are weights for, oldest first."""
        return [Features(self.game, version) for version in sorted(self._sizes)]

    def with_inputs(self, count: int) -> "Features":
        """The version with so many action features, if there is one; else this."""
        return next((each for each in self.versions() if len(each.action_names) == count), self)

    def describe(self, observations: np.ndarray) -> FeatureBatch:
        """Features for a batch of observations; one of a waiting seat has no rows."""
        states = self.game.restore(observations)
        waiting = np.asarray(observations)[:, self.game.layout["to_move"].start] != 0
        states["phase"][waiting] = self.game.phases.index("over")
        return self.describe_states(states)

    def describe_states(self, states: np.ndarray) -> FeatureBatch:
        """The same, for the seat to move. Features read nothing that it cannot see."""
        masks = self.game.masks_by_the_rules(states := self.game.checked_states(states))
        starts = np.empty(len(states) + 1, np.int64)
        self._loops.count_actions(masks, starts)
        out = FeatureBatch(
            positions=np.empty((len(states), len(self.position_names)), np.float32),
            contexts=np.zeros((len(states), self.module.CONTEXT), np.int64),
            starts=starts,
            rows=np.empty((starts[-1], len(self.action_names)), np.float32),
            actions=np.empty(starts[-1], np.int64),
            items=np.zeros(starts[-1], np.int64),
        )
        done = 0
        while done < len(states):
            done = self._loops.describe_some(states, self.game.lookup, masks, out, done)
        return out

    def potentials(self, observations: np.ndarray) -> np.ndarray:
        """How promising each observation looks to its seat, for potential-based shaping."""
        states = self.game.restore(observations)
        seats = np.asarray(observations)[:, self.game.layout["seat"].start].astype(np.int64)
        out = np.empty(len(seats))
        self._loops.potentials(states, self.game.lookup, seats, out)
        return out
