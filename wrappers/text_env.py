"""One seat of one game as a Gymnasium env that speaks text."""

from typing import Any, SupportsFloat

import gymnasium
from gymnasium import spaces

from ..encoding import Observation
from ..errors import LogikatoError
from ..validation import checked
from .learner import packed_game
from .text import Attempts, TextGame, UnusableReplyError

Info = dict[str, Any]
Step = tuple[str, SupportsFloat, bool, bool, Info]


class AnyText(spaces.Text):
    """Holds every string, since catalogues and replies keep to no alphabet. Samples are short."""

    def __init__(self) -> None:
        super().__init__(max_length=40)

    def contains(self, x: object) -> bool:
        return isinstance(x, str)


class TextEnv(gymnasium.Wrapper, gymnasium.utils.RecordConstructorArgs):
    """A wrapper whose observations are prompts, and whose actions are replies.

    An unusable reply leaves the game as it is, and the prompt comes again with the reason. A
    question in own words that the judge refuses costs no attempt; `info["refused"]` says why.

    Args:
        env: A single-seat env with the packed encoding.
        language: The language of the prompts, "en" or "de".
        attempts: From 1 to 100. After this many unusable replies in a row, the env's `on_illegal`
            decides. By default that forfeits the game.
        repeat_rules: Whether every prompt states the rules. Otherwise only a game's first prompt
            does, which suits a chat.

    Attributes:
        text: The `TextGame` that writes the prompts and reads the replies.
    """

    @checked
    def __init__(
        self,
        env: gymnasium.Env,
        language: str = "en",
        attempts: Attempts = 3,
        repeat_rules: bool = True,
    ) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, language=language, attempts=attempts, repeat_rules=repeat_rules
        )
        super().__init__(env)
        self.text = TextGame(packed_game(env, "TextEnv"), language)
        self.observation_space = AnyText()
        self.action_space = AnyText()
        self._attempts = attempts
        self._repeat_rules = repeat_rules
        self._observation: Observation = {}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        """Begin a game.

        Args:
            seed: The wrapped env's seed.
            options: The wrapped env's options.

        Returns:
            The first prompt, and the info.
        """
        self._remember(*self.env.reset(seed=seed, options=options))
        return self.text.prompt(self._observation), self._info_with("")

    def step(self, action: str) -> Step:
        """Play the move that a reply names.

        Args:
            action: The reply, in any form that `TextGame.parse` reads.

        Returns:
            The next prompt, the reward, `terminated`, `truncated` and the info. There, `unusable`
            is the reason why the reply could not be used, or an empty text.
        """
        if not self._observation or not self._observation["action_mask"].any():
            raise LogikatoError("no game is in progress; call reset()")
        try:
            parsed = self.text.parse(action, self._observation)
        except UnusableReplyError as error:
            self._failures += 1
            if self._failures >= self._attempts:
                # What the env cannot read as an action is illegal, and its error quotes it.
                return self._play({"unusable reply": str(error)}, str(error))
            complaint = self.text.complaint(action, error)
            prompt = self.text.prompt(self._observation, complaint, self._repeat_rules)
            self._info["illegal_action"] = False
            return prompt, 0.0, False, False, self._info_with(str(error))
        return self._play(parsed, "")

    def _play(self, action: object, problem: str) -> Step:
        observation, reward, terminated, truncated, info = self.env.step(action)
        self._remember(observation, info)
        prompt = self.text.prompt(self._observation, rules=self._repeat_rules)
        return prompt, reward, terminated, truncated, self._info_with(problem)

    def _remember(self, observation: Observation, info: Info) -> None:
        """Keep a new position, for as many replies as it takes."""
        if self.text.game.takes_words:
            observation = {**observation, "view": self.get_wrapper_attr("view")()}
        self._observation = observation
        self._info = info
        self._failures = 0

    def _info_with(self, problem: str) -> Info:
        mask = self._observation["action_mask"].copy()
        return self._info | {"action_mask": mask, "unusable": problem}
