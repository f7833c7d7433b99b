"""What the PettingZoo and Gymnasium envs share: options, illegal actions and rendering."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..configs.loading import is_training_option
from ..encoding import Encoding, Game, GameLike, View, game_to_play, load_encoding
from ..errors import IllegalActionError, LogikatoError, UnknownKeyError, unknown
from .spaces import observation_space as observation_space

RENDER_MODES = ["ansi", "rgb_array", "human"]
RENDER_FPS = 2
KEYWORDS = ("render_mode", "on_illegal", "illegal_penalty", "encoding")
_USUAL_PENALTY = 0.1


def configured(
    config: GameLike, encoding: str | None, overrides: dict[str, Any], keywords: Iterable[str]
) -> tuple[Game, Encoding | None]:
    """For an env that takes `keywords` itself, and any other as an option of the rules."""
    try:
        game = game_to_play(config, **overrides)
    except UnknownKeyError as error:
        raise UnknownKeyError(error.key, [*keywords, *error.valid]) from None
    for key in filter(is_training_option, overrides):
        raise LogikatoError(f"{key} is an option of training; this env would ignore it")
    if encoding is None and (inherited := load_encoding(config)):
        encoding = inherited.name
    return game, load_encoding(game, encoding)


def position_in(options: Any) -> Any:
    """The view that the options of `reset` name, or None."""
    if not isinstance(options, Mapping | None):
        raise LogikatoError(f"the options of reset are a dict, not {options!r:.60}")
    # Only a warning, as wrappers may have options of their own. PettingZoo's test passes "options".
    for key in set(options or ()) - {"position", "options"}:
        warnings.warn(str(unknown("option of reset:", key, ["position"])), stacklevel=3)
    return options.get("position") if options else None


class IllegalActions:
    """What an env does with an illegal action: `raise`, `forfeit`, or play a `random` one."""

    def __init__(self, mode: str, penalty: float) -> None:
        if mode not in (modes := ("raise", "forfeit", "random")):
            raise unknown("on_illegal", mode, modes)
        if not isinstance(penalty, int | float | np.number) or not 0 <= penalty < np.inf:
            raise LogikatoError(f"illegal_penalty is subtracted, so it is 0 or more: {penalty!r}")
        if penalty not in (0, _USUAL_PENALTY) and mode != "random":
            hint = f"it counts under on_illegal='random', not {mode!r}"
            warnings.warn(f"illegal_penalty={penalty!r} has no effect: {hint}", stacklevel=3)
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
