"""What the PettingZoo and Gymnasium envs share: spaces, illegal actions and rendering."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces

from ..configs import Training
from ..configs.loading import UnknownKeyError
from ..encoding import Game, View, load_game
from ..errors import IllegalActionError, LogikatoError, unknown

RENDER_MODES = ["ansi", "rgb_array", "human"]
RENDER_FPS = 2
KEYWORDS = ("render_mode", "on_illegal", "illegal_penalty")


def configured_game(config: Any, overrides: dict[str, Any], keywords: Iterable[str]) -> Game:
    """The game of an env that takes `keywords` itself, and any other as an option of the rules."""
    for key in overrides:
        if key in Training.model_fields:
            raise LogikatoError(f"{key} is an option of training; this env would ignore it")
    try:
        return load_game(config, **overrides)
    except UnknownKeyError as error:
        key, valid = error.args
        raise UnknownKeyError(key, [*keywords, *valid]) from None


def observation_space(game: Game) -> spaces.Dict:
    observation: Any = spaces.Box(game.layout.low, game.layout.high, dtype=np.int8)
    # A policy is given only the spaces, so this is how it learns what the bytes mean.
    observation.logikato_config = game.config.model_dump(mode="json")
    mask = spaces.Box(0, 1, (game.num_actions,), np.int8)
    return spaces.Dict(observation=observation, action_mask=mask)


class IllegalActions:
    """What an env does with an illegal action: `raise`, `forfeit`, or play a `random` one."""

    def __init__(self, mode: str, penalty: float) -> None:
        if mode not in (modes := ("raise", "forfeit", "random")):
            raise unknown("on_illegal", mode, modes)
        if not isinstance(penalty, int | float) or not 0 <= penalty < np.inf:
            raise LogikatoError(f"illegal_penalty is subtracted, so it is 0 or more: {penalty!r}")
        self.mode, self.penalty = mode, float(penalty)
        self.quiet = mode == "random"

    def report(self, error: IllegalActionError) -> None:
        """Raise the error, or warn at the first forfeit."""
        if self.mode == "raise":
            raise error
        if not self.quiet:
            self.quiet = True
            hint = "use the action mask, or on_illegal='random' for algorithms without one"
            warnings.warn(f"{error}; the game is forfeited. To learn, {hint}", stacklevel=3)


class Screen:
    """Shows views in one render mode. Without a display, `human` prints text."""

    def __init__(self, mode: str | None, game: Game) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise unknown("render_mode", mode, RENDER_MODES)
        self.mode, self._game = mode, game
        self._window: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Screen, (self.mode, self._game)  # a window cannot be copied

    def show(self, view: View) -> Any:
        from .. import rendering

        labels = self._game.labels
        if self.mode == "ansi":
            return rendering.render_text(view, labels)
        if self.mode == "rgb_array":
            return rendering.render_image(view, labels)
        if self.mode is None:
            warnings.warn(
                f"nothing to render: set render_mode to one of {RENDER_MODES}", stacklevel=3
            )
            return None
        if self._window is None:
            self._window = rendering.Window.open() or False
        if self._window:
            self._window.show(rendering.render_image(view, labels))
        else:
            print(rendering.render_text(view, labels, colour=True))
        return None

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None
