"""One seat of one game as a Gymnasium env."""

import contextlib
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np

from ..encoding import GameLike, Move, View
from ..engine import SeatBatch
from ..envs.common import RENDER_FPS, RENDER_MODES
from ..errors import IllegalActionError, LogikatoError
from .learner import LearnerSeats, resetting_wrappers

Info = dict[str, Any]
_NO_NUMBER = -1  # in place of an action that is no number of this env's


class SingleSeatEnv(LearnerSeats, gymnasium.Env[Any, int]):
    """The env that `gymnasium.make` gives. The *learner* holds one seat, and it plays the others.

    Every `info` has `action_mask`, the learner's `seat`, `illegal_action`, and `is_success`, which
    is true at the end of a game that the learner has won, but not tied with all.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        render_mode: `"ansi"`, `"rgb_array"`, `"human"` or None.
        **options: The keywords of `SeatBatch`, such as `opponent`, `seat` and `encoding`, and
            options of the config to change.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, config: GameLike, *, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = render_mode
        batch = SeatBatch(config, 1, **options)
        self.observation_space, self.action_space = self._sit_at(batch, render_mode)

    @property
    def seat(self) -> int:
        """The learner's seat in this game."""
        return int(self.batch.seats[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Deal a new game, and play it up to the learner's first move.

        Args:
            seed: It decides all chance in the game. With None, it follows from the last game's.
            options: Its only key is `position`, a view of the seat to move. The game then goes on
                from it, with the learner in that seat.

        Returns:
            The observation and the info.
        """
        wrappers = [
            caller for caller in resetting_wrappers() if isinstance(caller, gymnasium.Wrapper)
        ]
        _take_opponent_from_monitor(self, wrappers)
        _note_wrappers(wrappers)
        self._reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self._observe(is_over=False, was_illegal=False)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        """Play `action`, and then the other seats' moves until the learner's next.

        Where the config takes moves in a player's own words, `action` may be a text.

        Returns:
            The observation, all that the learner has earned meanwhile, whether the game is over,
            False since no game is truncated, and the info.
        """
        if isinstance(action, str) and self.game.takes_words:
            with contextlib.suppress(IllegalActionError):  # It then counts as any illegal action.
                return self._say(action)
        rewards, over, illegal = self.batch.step([self._number_of(action)])
        is_over = bool(over[0])
        observation, info = self._observe(is_over, bool(illegal[0]))
        return observation, float(rewards[0]), is_over, False, info

    def action_masks(self) -> np.ndarray:
        """Return the legal actions as booleans, as MaskablePPO asks for them."""
        return self.batch.masks(0).view(bool)

    def view(self) -> View:
        """Return all that the learner sees, ready for JSON."""
        if not self.batch.started:
            raise LogikatoError("call reset() first")
        open_questions = self.batch.table.open_questions
        return open_questions.position(0).view(self.seat) if open_questions else self._views()[0]

    def packed_action(self, action: Any) -> int:
        """Return the packed number of the legal `action`, which is the one that records hold."""
        if self.encoding is None:
            return self.game.action_number(action)
        return self.encoding.packed_action(self.batch.numbers(0), action)

    def describe(self, action: Any) -> Move:
        """Return the move that the legal `action` stands for now."""
        view = self.view()
        return self.game.describe(view, self.batch.engine.masks[0], self.packed_action(action))

    def action_for(self, move: Mapping[str, Any]) -> int:
        """Return the action that stands for the legal `move` now."""
        packed = self.game.action_for(self.view(), self.batch.engine.masks[0], move)
        numbers = self.batch.numbers(0)
        return packed if numbers is None else numbers.tolist().index(packed)

    def render(self) -> Any:
        """Render the learner's view. It returns a text, an RGB array or None."""
        return self._screen.show(self.view())

    def close(self) -> None:
        """Close the window, if there is one."""
        self._screen.close()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """How a notebook shows the env."""
        return self.game.mime_bundle(self.view()) if self.batch.started else {}

    def _number_of(self, action: object) -> int:
        try:
            return (self.encoding or self.game).action_number(action)
        except IllegalActionError as error:
            objection = error  # It quotes the action, which the batch will not see.
        self.batch.illegal.report(lambda: objection, masked_actions=0)
        return _NO_NUMBER

    def _say(self, text: str) -> tuple[Any, float, bool, bool, Info]:
        reward, is_over = self.batch.say(0, text)
        observation, info = self._observe(is_over, was_illegal=False)
        refused = self.view()["refused"]
        info["refused"] = refused[-1]["reason"] if refused else ""
        return observation, reward, is_over, False, info

    def _observe(self, is_over: bool, was_illegal: bool) -> tuple[Any, Info]:
        if self.render_mode == "human":
            self.render()
        info = {
            "action_mask": self.batch.masks(0),
            "seat": self.seat,
            "illegal_action": was_illegal,
            "is_success": is_over and bool(self.batch.successes()[0]),
        }
        return self._observations(0), info


def _take_opponent_from_monitor(env: SingleSeatEnv, wrappers: list[gymnasium.Wrapper]) -> None:
    """Under `make_vec_env`, SB3's `set_attr("opponent", ...)` gets no further than its Monitor."""
    for wrapper in wrappers:
        if type(wrapper).__name__ == "Monitor" and "opponent" in vars(wrapper):
            env.set_opponent(vars(wrapper).pop("opponent"))


def _note_wrappers(wrappers: list[gymnasium.Wrapper]) -> None:
    """Tag the outermost action space with users' wrappers that change observations or actions.

    SB3 saves a model with its spaces but without its wrappers. By this tag, loading can refuse a
    model whose wrappers have not been named.
    """
    names = [
        type(wrapper).__name__
        for wrapper in wrappers
        if isinstance(wrapper, gymnasium.ObservationWrapper | gymnasium.ActionWrapper)
        and not type(wrapper).__module__.startswith("logikato.")
    ]
    if names:
        vars(wrappers[-1].action_space)["logikato_wrappers"] = names
