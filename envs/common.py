"""What the PettingZoo and Gymnasium envs share: options, illegal actions and rendering."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from ..configs.loading import is_training_option
from ..encoding import Encoding, Game, GameLike, View, game_to_play, load_encoding
from ..errors import IllegalActionError, LogikatoError, UnknownKeyError, unknown
from ..validation import Real, checked

RENDER_MODES = ["ansi", "rgb_array", "human"]
RENDER_FPS = 2
KEYWORDS = ("render_mode", "on_illegal", "illegal_penalty", "encoding")
OnIllegal = Literal["raise", "forfeit", "random"]
_USUAL_PENALTY = 0.1
# Env checkers and smoke tests play without masks too, but forfeit fewer games than this.
_LEAST_FORFEITS = 64
_LEAST_FORFEITS_PER_GAME = 16
_CURES = (
    "use an algorithm that reads the action mask, such as MaskablePPO, or make the env with "
    "on_illegal='random'"
)


def configured(
    config: GameLike, encoding: str | None, overrides: dict[str, Any], keywords: Iterable[str]
) -> tuple[Game, Encoding | None]:
    """Return the game and the encoding for a new env.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        encoding: An encoding's name, or None for that of the other env, or else packed.
        overrides: Options of the config to change.
        keywords: The keywords that the env takes itself, which an error suggests too.
    """
    try:
        game = game_to_play(config, **overrides)
    except UnknownKeyError as error:
        rules = [key for key in error.valid if not is_training_option(key)]
        raise UnknownKeyError(error.key, [*keywords, *rules]) from None
    for key in overrides:
        if is_training_option(key):
            raise LogikatoError(f"{key} is an option of training; this env would ignore it")
    inherited = load_encoding(config)
    if encoding is None and inherited:
        encoding = inherited.name
    return game, load_encoding(game, encoding)


def position_in(options: object) -> View | None:
    """Return the view in the `options` of an env's `reset`, if there is one."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise LogikatoError(f"the options of reset are a dict, not {options!r:.60}")
    for key in options:
        if key not in ("position", "options"):  # PettingZoo's checker sends "options".
            raise unknown("option of reset:", key, ["position"])
    return options.get("position")


class IllegalActions:
    """What an env does with an illegal action.

    Args:
        on_illegal: The env's `mode`. None stands for `"forfeit"` until it is plain that the
            learner knows no masks, and from then on for an error.
        illegal_penalty: The `penalty` in the mode `"random"`, or None for the usual one.
        num_games: How many games the env plays at once.

    Attributes:
        games_begun: How many games the env has dealt. The env counts them.
    """

    @checked
    def __init__(
        self,
        on_illegal: OnIllegal | None,
        illegal_penalty: Annotated[Real, Field(ge=0)] | None,
        num_games: int = 1,
    ) -> None:
        self.mode = on_illegal or "forfeit"
        if illegal_penalty and self.mode != "random":
            raise LogikatoError(
                f"illegal_penalty={illegal_penalty} has no effect: it counts under "
                f"on_illegal='random', not {self.mode!r}"
            )
        self.penalty = _USUAL_PENALTY if illegal_penalty is None else illegal_penalty
        self.games_begun = 0
        self._forfeits = 0
        self._most_forfeits = max(_LEAST_FORFEITS, _LEAST_FORFEITS_PER_GAME * num_games)
        self._stops_unmasked_learner = on_illegal is None
        self._has_warned = False

    def report(self, objection: Callable[[], IllegalActionError], masked_actions: int) -> None:
        """Raise an error if the mode calls for one, or warn at the first forfeit.

        Args:
            objection: Returns the error for the action. That is slow, so it is called if needed.
            masked_actions: How many of the illegal actions were numbers that a mask forbade.
        """
        if self.mode == "raise":
            raise objection()
        if self.mode == "random":
            return
        self._forfeits += masked_actions
        is_plain = self._forfeits > max(self._most_forfeits, self.games_begun / 2)
        if is_plain and self._stops_unmasked_learner:
            raise LogikatoError(
                f"{self._forfeits} games were forfeited by an illegal action, which is most of "
                f"them, so the learner cannot learn the game. Either {_CURES}. To go on all the "
                "same, set on_illegal='forfeit'"
            )
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(f"{objection()}; the game is forfeited. To learn, {_CURES}", stacklevel=3)


class Screen:
    """Shows the views of `game` in the render `mode`. Without a display, `human` prints text."""

    def __init__(self, mode: str | None, game: Game) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise unknown("render_mode", mode, RENDER_MODES)
        self.mode = mode
        self._game = game
        self._window: Any = None  # False once opening one has failed

    def __reduce__(self) -> tuple[Any, ...]:
        return Screen, (self.mode, self._game)  # A window cannot be copied.

    def show(self, view: View) -> Any:
        """Return `view` as a text or an RGB array, or show it to a person and return None."""
        from .. import rendering

        labels = self._game.labels
        if self.mode == "ansi":
            return rendering.render_text(view, labels)
        if self.mode == "rgb_array":
            return rendering.render_image(view, labels)
        if self.mode is None:  # Gymnasium and PettingZoo prescribe a warning, and None.
            message = f"nothing to render: set render_mode to one of {RENDER_MODES}"
            warnings.warn(message, stacklevel=3)
            return None
        if self._window is None:
            self._window = rendering.Window.open() or False
        if self._window:
            self._window.show(rendering.render_image(view, labels))
        else:
            print(rendering.render_text(view, labels, colour=True))
        return None

    def close(self) -> None:
        """Close the window, if there is one."""
        if self._window:
            self._window.close()
        self._window = None
