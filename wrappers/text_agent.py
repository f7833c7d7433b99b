"""An agent around any function from prompt to reply, such as a language model."""

import functools
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..agents import BatchAgent
from ..errors import LogikatoError, check_range
from .text import MAX_ATTEMPTS, TextGame, UnusableReplyError

Model = Callable[[str], str]


@dataclass
class Tally:
    """Read a score together with this: a model that says nothing usable scores like `random`."""

    replies: int = 0
    unusable: int = 0
    decisions: int = 0
    random_moves: int = 0

    def __str__(self) -> str:
        return (
            f"{self.unusable} of {self.replies} replies unusable "
            f"({self.unusable / max(self.replies, 1):.0%}); "
            f"{self.random_moves} of {self.decisions} decisions left to chance"
        )


class TextAgent(BatchAgent):
    """Asks `model` for each move that is not forced, with a prompt that needs no memory.

    An unusable reply is answered with the reason. After `attempts` of them the agent plays a
    random legal move, and warns the first time.
    """

    def __init__(
        self,
        model: Model,
        config: Any,
        seed: int | None = None,
        language: str = "en",
        attempts: int = 2,
    ) -> None:
        if not callable(model):
            raise LogikatoError(f"a model is a function from prompt to reply, not {model!r:.60}")
        check_range("attempts", attempts, 1, MAX_ATTEMPTS)
        self.model, self.attempts = model, attempts
        self.text, self.tally = TextGame(config, language), Tally()
        super().__init__(self.text.game, seed)

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.array([self._decide(*row) for row in zip(observations, masks, strict=True)])

    def _decide(self, seen: np.ndarray, mask: np.ndarray) -> int:
        legal = np.flatnonzero(mask)
        if len(legal) == 1:
            return legal[0]
        observation, complaint = {"observation": seen, "action_mask": mask}, ""
        self.tally.decisions += 1
        for _ in range(self.attempts):
            reply = self.model(self.text.prompt(observation, complaint))
            self.tally.replies += 1
            try:
                return self.text.parse(reply, observation)
            except UnusableReplyError as error:
                self.tally.unusable += 1
                complaint = self.text.complaint(reply, error)
        self.tally.random_moves += 1
        if self.tally.random_moves == 1:
            warnings.warn(f"playing at random where the model fails: {complaint}", stacklevel=2)
        return self._random.choice(legal)


def text_factory(model: Model, **options: Any) -> Callable[..., TextAgent]:
    """The `factory(config, seed)` that commands take as `module:factory`."""
    return functools.partial(TextAgent, model, **options)
