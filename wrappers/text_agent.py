"""An agent around any function from prompt to reply, such as a language model."""

import collections
import functools
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..agents import BatchAgent
from ..encoding import Observation, View
from ..errors import LogikatoError, check_range
from ..language_models.client import MAX_PARALLEL, ChatModel, ModelError
from ..threads import in_threads
from .text import MAX_ATTEMPTS, TextGame, UnusableReplyError

Model = Callable[[str], str]


@dataclass
class Tally:
    """Read a score together with this: a model that says nothing usable scores like `random`."""

    replies: int = 0
    unusable: int = 0
    decisions: int = 0
    random_moves: int = 0
    failed: int = 0  # calls that brought no reply

    def __str__(self) -> str:
        return (
            f"{self.unusable} of {self.replies} replies unusable "
            f"({self.unusable / max(self.replies, 1):.0%}); "
            + f"{self.failed} calls failed; " * bool(self.failed)
            + f"{self.random_moves} of {self.decisions} decisions left to chance"
        )


class _Outcome(NamedTuple):
    action: int | str | None  # None is left to chance
    counts: collections.Counter[str]
    trouble: str = ""


class TextAgent(BatchAgent):
    """Asks `model` for each move that is not forced, with a prompt that needs no memory.

    An unusable reply is answered with the reason. After `attempts` of them the agent plays a
    random legal move, and warns the first time. It asks about `parallel` games at once, and a
    `repeatable` model only once for equal positions among them.

    Given a `view` that allows it, the agent may move in own words, until `attempts` are refused.
    """

    speaks = True

    def __init__(
        self,
        model: Model,
        config: Any,
        seed: int | None = None,
        language: str = "en",
        attempts: int = 2,
        parallel: int = 1,
        repeatable: bool = False,
    ) -> None:
        if not callable(model):
            raise LogikatoError(f"a model is a function from prompt to reply, not {model!r:.60}")
        check_range("attempts", attempts, 1, MAX_ATTEMPTS)
        check_range("parallel", parallel, 1, MAX_PARALLEL)
        self.model, self.attempts, self.parallel = model, attempts, parallel
        self._repeatable = repeatable
        self.text, self.tally = TextGame(config, language), Tally()
        super().__init__(self.text.game, seed)

    def act(self, observation: Observation) -> Any:
        seen = self._one_decision(observation)
        if "view" not in observation:
            return super().act(observation)
        return self.act_batch({**seen, "view": [observation["view"]]})[0]

    def act_batch(self, observations: Observation) -> Any:
        if "view" not in observations:
            return super().act_batch(observations)
        return self._decide_all(*self._checked(observations), observations["view"])

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.array(self._decide_all(observations, masks, [None] * len(masks)))

    def _decide_all(
        self, observations: np.ndarray, masks: np.ndarray, views: Sequence[View | None]
    ) -> list[Any]:
        rows = list(zip(observations, masks, views, strict=True))
        keys: list[Any] = list(range(len(rows)))
        if self._repeatable:
            keys = [(seen.tobytes(), mask.tobytes(), repr(view)) for seen, mask, view in rows]
        distinct = dict(zip(keys, rows, strict=True))
        decided = in_threads(self._decide, distinct.values(), self.parallel)
        outcomes = dict(zip(distinct, decided, strict=True))
        actions = []
        for key, mask in zip(keys, masks, strict=True):
            action, counts, trouble = outcomes[key]
            for name, count in counts.items():
                setattr(self.tally, name, getattr(self.tally, name) + count)
            if action is None and self.tally.random_moves == 1:
                warnings.warn(f"playing at random where the model fails: {trouble}", stacklevel=2)
            actions.append(self._random.choice(np.flatnonzero(mask)) if action is None else action)
        return actions

    def _decide(self, row: tuple[np.ndarray, np.ndarray, View | None]) -> _Outcome:
        (seen, mask, view), counts = row, collections.Counter[str]()
        if view and len(view.get("refused", ())) >= self.attempts:
            view = view | {"may_say": False}
        if np.count_nonzero(mask) <= 1 and not (view and view.get("may_say")):
            return _Outcome(int(mask.argmax()), counts)
        observation = {"observation": seen, "action_mask": mask, "view": view}
        counts["decisions"], complaint, trouble = 1, "", ""
        for _ in range(self.attempts):
            try:
                reply = self.model(self.text.prompt(observation, complaint))
                counts["replies"] += 1
                return _Outcome(self.text.parse(reply, observation), counts)
            except UnusableReplyError as error:
                counts["unusable"] += 1
                complaint = trouble = self.text.complaint(reply, error)
            except ModelError as error:
                if error.lasting:
                    raise
                counts["failed"] += 1
                trouble = str(error)
        counts["random_moves"] = 1
        return _Outcome(None, counts, trouble)


def text_factory(model: Model, **options: Any) -> Callable[..., TextAgent]:
    """The `factory(config, seed)` that commands take as `module:factory`."""
    return functools.partial(TextAgent, model, **options)


def model_agent(
    config: Any,
    seed: int | None,
    name: str = "",
    url: str | None = None,
    key_variable: str | None = None,
    timeout: float = 60.0,
    retries: int = 2,
    temperature: float | None = 0.0,
    tokens: int | None = None,
    parallel: int = 8,
    language: str = "en",
    attempts: int = 2,
) -> TextAgent:
    """The agent `model`, which plays through an OpenAI-compatible endpoint."""
    model = ChatModel(name, url, key_variable, timeout, retries, temperature, tokens)
    return TextAgent(model, config, seed, language, attempts, parallel, temperature == 0)
