"""Controls: untrained rules that show how much an encoding gives away before any learning."""

from collections.abc import Callable, Mapping

import numpy as np

from ..encoding import Game, load_encoding
from .agent import BatchAgent
from .entries import Entry

# From the aligned encoding's fields by name, and its masks, to an aligned action for each row.
AlignedRule = Callable[[Mapping[str, np.ndarray], np.ndarray], np.ndarray]


class AlignedControl(BatchAgent):
    """Plays a fixed `rule` on the aligned encoding. `game` and `seed` are `BatchAgent`'s."""

    def __init__(self, game: Game, seed: int | None, rule: AlignedRule) -> None:
        super().__init__(game, seed)
        self._rule = rule

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        encoding = load_encoding(self.game, "aligned")
        assert encoding is not None
        encoded = encoding.encode(observations, masks)
        fields = {name: encoded.values[:, part] for name, part in encoding.slices.items()}
        actions = self._rule(fields, encoded.masks)
        return encoded.numbers[np.arange(len(actions)), actions].astype(np.int64)


def aligned_control(rule: AlignedRule, description: str) -> Entry:
    """Return the roster's entry for an agent that plays `rule`, as `description` tells."""
    return Entry(lambda game, seed: AlignedControl(game, seed, rule), f"untrained: {description}")
