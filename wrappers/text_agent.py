"""An agent around any function from prompt to reply, such as a language model."""

import functools
import time
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..agents import BatchAgent
from ..encoding import GameLike, Observation, View
from ..language_models.client import ChatModel, Model, Parallel, tally_for
from ..language_models.completions import LONGEST_WAIT
from ..language_models.errors import ModelError, UnusableReplyError
from ..language_models.tally import Tally
from ..threads import in_threads
from ..validation import checked
from .text import Attempts, TextGame

__all__ = ["ModelError", "Tally", "TextAgent", "model_agent", "text_factory"]


class TextAgent(BatchAgent):
    """Asks a model for each move that is not forced, with a prompt that needs no memory.

    Given a `view` that allows it, the model may also ask in its own words, until `attempts` such
    questions in a row have been refused. If the model raises an error, so does the agent.

    Args:
        model: A function from prompt to reply.
        config: A config's name, file or object, or a game or an env.
        seed: The seed of the random moves that replace unusable replies.
        language: The language of the prompts, "en" or "de".
        attempts: The most replies for one move, from 1 to 100. An unusable one is answered with
            the reason. After the last, the agent plays a random legal move.
        parallel: About how many games the model is asked at once, from 1 to 256.
        repeatable: Whether the model always answers a prompt alike. Equal positions in a batch
            are then one decision.

    Attributes:
        tally: The `Tally` of all that the model has been asked. Report it with a score.
        text: The `TextGame` that writes the prompts and reads the replies.
    """

    speaks = True
    waiting_time = 0.0  # The most seconds that a move can spend waiting for a server, if known.

    @checked
    def __init__(
        self,
        model: Model,
        config: GameLike,
        seed: int | None = None,
        language: str = "en",
        attempts: Attempts = 2,
        parallel: Parallel = 1,
        repeatable: bool = False,
    ) -> None:
        self.model = model
        self.attempts = attempts
        self.parallel = parallel
        self.repeatable = repeatable
        self.text = TextGame(config, language)
        self.tally = tally_for(model)
        super().__init__(self.text.game, seed)

    def act(self, observation: Observation) -> Any:
        """Ask the model for one move.

        Args:
            observation: The packed observation of the seat to move, with or without its `view`.

        Returns:
            An action's number, or the text of a question in the model's own words.
        """
        batch = self._one_decision(observation)
        return self.act_batch({**batch, "view": [observation.get("view")]})[0]

    def act_batch(self, observations: Observation) -> Any:
        """Ask the model for a move in each of several games.

        Args:
            observations: As for `act`, with a row for each game.

        Returns:
            An array of actions. If there are views, it is a list, which may also hold texts.
        """
        if "view" not in observations:
            return super().act_batch(observations)
        return self._decide_all(*self._checked(observations), observations["view"])

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.array(self._decide_all(observations, masks, [None] * len(masks)))

    def _decide_all(
        self, observations: np.ndarray, masks: np.ndarray, views: Sequence[View | None]
    ) -> list[int | str]:
        keys = []  # Rows with equal keys are one decision.
        decisions: dict[object, Observation] = {}
        for row, (packed, mask, view) in enumerate(zip(observations, masks, views, strict=True)):
            key: object = (packed.tobytes(), mask.tobytes(), repr(view)) if self.repeatable else row
            keys.append(key)
            decisions[key] = {"observation": packed, "action_mask": mask, "view": view}
        actions: dict[object, int | str] = {}
        outcomes = in_threads(self._decide, decisions.values(), self.parallel)
        for key, outcome in zip(decisions, outcomes, strict=True):
            # Chance decides here and not in the threads, so that a seed gives the same games.
            if isinstance(outcome, UnusableReplyError):
                actions[key] = self._random_move(decisions[key]["action_mask"], outcome)
            else:
                actions[key] = outcome
        return [actions[key] for key in keys]

    def _random_move(self, mask: np.ndarray, problem: UnusableReplyError) -> int:
        if not self.tally.random_moves:
            message = f"playing at random where the model has no usable reply. {problem}"
            warnings.warn(message, stacklevel=2)
        self.tally.add(random_moves=1)
        return int(self._random.choice(np.flatnonzero(mask)))

    def _decide(self, observation: Observation) -> int | str | UnusableReplyError:
        """The model's move, or why its last reply was unusable."""
        mask = observation["action_mask"]
        view = observation["view"] or {}
        if len(view.get("refused", ())) >= self.attempts:
            view = view | {"may_say": False}
        if mask.sum() <= 1 and not view.get("may_say"):
            return int(mask.argmax())
        observation = {**observation, "view": view}
        self.tally.add(decisions=1)
        complaint = ""
        for _ in range(self.attempts):
            reply = ""
            try:
                reply = self._reply_to(self.text.prompt(observation, complaint))
                action = self.text.parse(reply, observation)
                self.tally.add(replies=1)
                return action
            except UnusableReplyError as error:
                self.tally.add(replies=1, unusable=1)
                complaint = self.text.complaint(reply, error)
                problem = error
        return problem

    def _reply_to(self, prompt: str) -> str:
        """Call the model, and once more after a failure that may pass, if it has replied before.

        A stalled request uses up a call's whole timeout, which leaves no time for its retries.
        Without the second call, a single stall would end a run of hours.
        """
        try:
            return self.model(prompt)
        except ModelError as error:
            if error.retry_after is None or not self.tally.replies:
                raise
            time.sleep(error.retry_after)
        return self.model(prompt)


def text_factory(model: Model, **options: Any) -> Callable[..., TextAgent]:
    """Make the factory that commands take as `module:factory`.

    Args:
        model: A function from prompt to reply.
        **options: Further arguments of `TextAgent`.

    Returns:
        A function that makes a `TextAgent` from a config and a seed.
    """
    return functools.partial(TextAgent, model, **options)


def model_agent(
    config: GameLike,
    seed: int | None,
    name: str = "",
    url: str | None = None,
    key_variable: str | None = None,
    timeout: float = 60.0,
    retries: int = 5,
    temperature: float | None = 0.0,
    tokens: int | None = None,
    parallel: int = 8,
    language: str = "en",
    attempts: int = 2,
) -> TextAgent:
    """Make the agent `model`, which plays through an OpenAI-compatible endpoint.

    A reply that is cut off, filtered or empty is unusable, as is a prompt that the server refuses
    for its content or length. Any other failure makes the agent raise a `ModelError`. So does a
    change of the served model, and having no finished answer to 10 prompts and to half of all.

    Args:
        config: As for `TextAgent`.
        seed: As for `TextAgent`.
        name: The model, as the server calls it.
        url: The server's address, without a password or a query. By default it is
            $OPENAI_BASE_URL, or else OpenAI's.
        key_variable: The environment variable that holds the key. By default a `url` gets no key,
            and the default address gets $OPENAI_API_KEY.
        timeout: The seconds for one call with all its retries, from 0.001 to 3,600. A model that
            has been replying gets a second call before the agent gives up.
        retries: How often a request is repeated after a failure that may pass, from 0 to 10.
        temperature: From 0 to 2, or None to send none. At 0, the model counts as `repeatable`.
        tokens: The limit on a reply with its reasoning, from 1 to 1,000,000, or None for none.
        parallel: As for `TextAgent`.
        language: As for `TextAgent`.
        attempts: As for `TextAgent`.

    Returns:
        The agent. Its `tally.served` is the server's name for the model, after the first reply.
    """
    model = ChatModel(name, url, key_variable, timeout, retries, temperature, tokens)
    agent = TextAgent(model, config, seed, language, attempts, parallel, temperature == 0)
    agent.waiting_time = agent.attempts * (2 * model.timeout + LONGEST_WAIT)
    return agent
