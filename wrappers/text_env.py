"""One seat of one game as a Gymnasium env that speaks text."""

from typing import Any

import gymnasium
from gymnasium import spaces

from ..errors import LogikatoError, check_range
from .learner import packed_game
from .text import MAX_ATTEMPTS, TextGame, UnusableReplyError


class AnyText(spaces.Text):
    """Holds every string, since catalogues and replies keep to no alphabet. Samples are short."""

    def __init__(self) -> None:
        super().__init__(max_length=40)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class TextEnv(gymnasium.Wrapper, gymnasium.utils.RecordConstructorArgs):
    """Observations are prompts, and actions are replies.

    An unusable reply leaves the game as it is: the prompt comes again with the reason, which is
    also `info["unusable"]`. After `attempts` of them in a row, the env's `on_illegal` decides.
    Without `repeat_rules`, only a game's first prompt has the rules, as suits a chat.
    Own words that the judge refuses cost no attempt; `info["refused"]` has the reason.
    """

    def __init__(
        self, env: gymnasium.Env, language: str = "en", attempts: int = 3, repeat_rules: bool = True
    ) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, language=language, attempts=attempts, repeat_rules=repeat_rules
        )
        super().__init__(env)
        self.text = TextGame(packed_game(env, "TextEnv"), language)
        check_range("attempts", attempts, 1, MAX_ATTEMPTS)
        self._attempts, self._repeat_rules = attempts, repeat_rules
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._seen: Any = None
        self._info: dict[str, Any] = {}
        self._failures = 0

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[str, dict[str, Any]]:
        seen, self._info = self.env.reset(seed=seed, options=options)
        self._seen = self._with_view(seen)
        self._failures = 0
        return self.text.prompt(self._seen), self._info_with("")

    def step(self, action: Any) -> tuple[str, Any, bool, bool, dict[str, Any]]:
        if self._seen is None or not self._seen["action_mask"].any():
            raise LogikatoError("no game is in progress; call reset()")
        try:
            number = self.text.parse(action, self._seen)
        except UnusableReplyError as error:
            self._failures += 1
            if self._failures < self._attempts:
                complaint = self.text.complaint(action, error)
                prompt = self.text.prompt(self._seen, complaint, self._repeat_rules)
                self._info["illegal_action"] = False
                return prompt, 0.0, False, False, self._info_with(str(error))
            # What the env cannot read as an action is illegal, and its error quotes it.
            return self._play({"unusable reply": str(error)}, str(error))
        return self._play(number, "")

    def _play(self, action: Any, reason: str) -> tuple[str, Any, bool, bool, dict[str, Any]]:
        seen, reward, over, truncated, self._info = self.env.step(action)
        self._seen = self._with_view(seen)
        self._failures = 0
        prompt = self.text.prompt(self._seen, rules=self._repeat_rules)
        return prompt, reward, over, truncated, self._info_with(reason)

    def _with_view(self, seen: Any) -> Any:
        if not self.text.game.takes_words:
            return seen
        return {**seen, "view": self.get_wrapper_attr("view")()}

    def _info_with(self, reason: str) -> dict[str, Any]:
        return self._info | {"action_mask": self._seen["action_mask"].copy(), "unusable": reason}
