"""Action features: a row of numbers for each legal action, computed from observations alone."""

import hashlib
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..errors import unknown
from ..rules.compiler import Array, Kernel, compiled, compiled_inline, instantiate, typed_once
from .game import Game
from .loops import feature_loops


class FeatureKernels(Hashable, Protocol):
    """A game's module that computes a row of numbers for each legal action and for the position.

    It may also have `NAME`, if the game has several sets of features, and `EARLIER`. That gives the
    lengths of both rows in each earlier version, whose weights go on reading those first columns.
    """

    VERSION: int
    ACTION_FEATURES: tuple[str, ...]
    POSITION_FEATURES: tuple[str, ...]
    CONTEXT: int  # how many words of the vocabulary a position may name
    describe: Kernel
    potential: Kernel

    def vocabulary(self, game: Any, /) -> tuple[str, ...]:
        """Return the names of the things for which a network learns embeddings, if any."""


class FeatureBatch(NamedTuple):
    """The features of several observations.

    Attributes:
        positions: For each observation, the features of its position.
        contexts: For each observation, the words that it names. Words count from 1; 0 is padding.
        starts: The rows `starts[i]:starts[i + 1]` belong to observation i.
        rows: For each legal action, its features.
        actions: For each row, its packed action.
        items: For each row, the word that its action is about.
    """

    positions: np.ndarray
    contexts: np.ndarray
    starts: np.ndarray
    rows: np.ndarray
    actions: np.ndarray
    items: np.ndarray

    @classmethod
    def join(cls, parts: Sequence["FeatureBatch"]) -> "FeatureBatch":
        """Return the observations of all `parts` as one batch."""
        joined = cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))
        counts = np.concatenate([np.diff(part.starts) for part in parts])
        return joined._replace(starts=np.append(0, counts.cumsum()))

    def take(self, chosen: np.ndarray) -> "FeatureBatch":
        """Return the features of the observations with the indices `chosen`."""
        counts = self.starts[chosen + 1] - self.starts[chosen]
        starts = np.append(0, counts.cumsum())
        rows = np.repeat(self.starts[chosen] - starts[:-1], counts) + np.arange(starts[-1])
        return FeatureBatch(self.positions[chosen], self.contexts[chosen], starts, *self._at(rows))

    def allowed_by(self, masks: np.ndarray) -> "FeatureBatch":
        """Return the batch without the actions that `masks` forbid."""
        is_kept = masks[self.owners(), self.actions] != 0
        starts = np.append(0, is_kept.cumsum())[self.starts]
        return FeatureBatch(self.positions, self.contexts, starts, *self._at(is_kept.nonzero()[0]))

    def owners(self) -> np.ndarray:
        """Return for each row the index of its observation."""
        return np.repeat(np.arange(len(self.positions)), np.diff(self.starts))

    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        """Group the equal rows within each observation.

        Returns the first row of each group, and the group of each row.
        """
        firsts, groups, hashes = np.empty((3, len(self.rows)), np.int64)
        count = _group_rows(self.starts, self.rows.view(np.int32), firsts, groups, hashes)
        return firsts[:count], groups

    def _at(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.rows.take(rows, axis=0), self.actions[rows], self.items[rows]


@compiled
def _group_rows(starts: Array, rows: Array, firsts: Array, groups: Array, hashes: Array) -> int:
    count = 0
    for game in range(len(starts) - 1):
        first_group = count
        for row in range(starts[game], starts[game + 1]):
            row_hash = 0
            for column in range(rows.shape[1]):
                row_hash += rows[row, column] * (2 * column * column + 1)
            # Equal rows tend to be neighbours, so the search begins at the newest group.
            group = count - 1
            while group >= first_group and (
                hashes[group] != row_hash or rows_differ(rows[row], rows[firsts[group]])
            ):
                group -= 1
            if group < first_group:
                group = count
                firsts[group] = row
                hashes[group] = row_hash
                count += 1
            groups[row] = group
    return count


@compiled_inline
def rows_differ(first: Array, second: Array) -> bool:
    """Return whether two rows differ. A loop without an early exit becomes vector code."""
    differ = False
    for column in range(len(first)):
        differ |= first[column] != second[column]
    return differ


class Features:
    """The features of `game`, in one `version`; by default the newest.

    Attributes:
        action_names: The names of the columns of an action's row.
        position_names: The names of the columns of a position's row.
        vocabulary: The names of the things for which a network learns embeddings.
        encoding: A name for all of this. Weights fit wherever it is the same.
    """

    def __init__(self, game: Game, version: int | None = None) -> None:
        self.game = game
        self.module = module = game.feature_kernels()
        name = getattr(module, "NAME", game.config.game)
        self._loops = instantiate(feature_loops, name, features=module)
        self._describe_some = typed_once(self._loops.describe_some)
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
        """Return the game's features in each version that there are weights for, oldest first."""
        return [Features(self.game, version) for version in sorted(self._sizes)]

    def with_inputs(self, count: int) -> "Features":
        """Return the version with `count` action features if there is one, and else this one."""
        fitting = (version for version in self.versions() if len(version.action_names) == count)
        return next(fitting, self)

    def describe(self, observations: np.ndarray) -> FeatureBatch:
        """Return the features of packed `observations`. That of a waiting seat has no rows."""
        states = self.game.restore(observations)
        is_waiting = np.asarray(observations)[:, self.game.layout["to_move"].start] != 0
        states["phase"][is_waiting] = self.game.phases.index("over")
        return self.describe_states(states)

    def describe_states(self, states: np.ndarray) -> FeatureBatch:
        """Return the features for the seat to move in `states`, from only what it can see."""
        states = self.game.checked_states(states)
        masks = self.game.masks_by_the_rules(states)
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
            done = self._describe_some(states, self.game.lookup, masks, out, done)
        return out

    def potentials(self, observations: np.ndarray) -> np.ndarray:
        """Return how promising each of the packed `observations` is for its seat, for shaping."""
        states = self.game.restore(observations)
        seats = np.asarray(observations)[:, self.game.layout["seat"].start].astype(np.int64)
        out = np.empty(len(seats))
        self._loops.potentials(states, self.game.lookup, seats, out)
        return out
