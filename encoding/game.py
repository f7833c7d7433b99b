"""The one interface through which envs, engine, training, evaluation and the server know a game."""

import contextlib
import functools
import operator
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import ModuleType
from typing import Any

import numpy as np

from ..configs import Config
from ..configs.house_rules import house_rule_named
from ..errors import IllegalActionError, LogikatoError, explain
from ..games import game_spec
from ..rules.chance import MAX_SEED
from ..rules.common import NOBODY, RANDOM_SEAT
from ..rules.compiler import instantiate
from .layout import Layout
from .loops import state_loops as batches

View = dict[str, Any]
Move = dict[str, Any]
Observation = Mapping[str, Any]
"""What a seat is shown: the arrays `observation` and `action_mask`, of one game or of many."""


class Game(ABC):
    """One config of one game. It holds no position, and never changes.

    `core` is the module of the game's kernels: `start`, `apply_action`, `forfeit`,
    `write_mask`, `observe` and `restore`. Each takes a state record and then `lookup`.
    """

    core: ModuleType
    phases: tuple[str, ...]
    layout: Layout
    num_actions: int
    lookup: np.ndarray = np.zeros(1, np.int8)  # what kernels read besides the state
    labels: Any = None  # the names of the pieces, for the renderers
    fingerprint: str | None = None  # a hash of the playing material, if that can differ
    bulky_slices: tuple[str, ...] = ()  # views leave them out
    secret_moves: frozenset[str] = frozenset()  # of these kinds, others learn only the kind
    takes_words = False  # whether a seat may also move in its own words; see `words.py`
    competitive = True
    pays_only_for_winning = True  # else a competitive game's returns do not tell who has won
    score_bounds: tuple[float, float] | None = (0.0, 1.0)  # None unless a score is a share

    def __init__(self, config: Config, state_type: np.dtype, **options: Any) -> None:
        self.config = config
        self.spec = game_spec(config.game)
        self.title, self.players = self.spec.title, config.players
        first = RANDOM_SEAT if config.first_player == "random" else config.first_player
        self._blank = np.zeros(1, state_type)
        common = {"players": self.players, "first_player": first, "rounds": 1}
        for key, value in (common | options).items():
            self._blank[key] = value
        identity = config.game, self.players, sorted(options.items()), self.fingerprint
        self.options_key = self._blank["options_key"] = zlib.crc32(repr(identity).encode())

    def __reduce__(self) -> tuple[Any, ...]:
        from .loading import unpickled_game

        return unpickled_game, (self.spec, self.config)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self

    @functools.cached_property
    def batches(self) -> Any:
        """The loops of `encoding.batches`, for this game."""
        return instantiate(batches, self.config.game, core=self.core)

    @property
    def regret(self) -> Any:
        """An `evaluation.measures.Regret`; None if the optimum of this config is not known."""
        return None if self.config.house_rule else self.spec.regret(self)

    @property
    def score_range(self) -> tuple[float, float]:
        """The least and the most that a score can be, share or not."""
        return self.score_bounds or (-np.inf, np.inf)

    def feature_kernels(self) -> Any:
        """Return the `features.FeatureKernels` of this config; by default those of the spec."""
        return self.spec.features()

    def new_states(self, count: int) -> np.ndarray:
        """State records that hold the options, ready for `core.start` or `core.restore`."""
        return np.repeat(self._blank, count)

    def checked_states(self, states: Any) -> np.ndarray:
        """Compiled code checks no index, so it may see only this config's own states."""
        fits = isinstance(states, np.ndarray) and states.dtype == self._blank.dtype
        if not (fits and states.ndim == 1 and (states["options_key"] == self.options_key).all()):
            raise LogikatoError(f"these are not states of {self.config.name} with its options")
        return np.require(states, requirements=["C", "W"])

    def checked_observations(self, observations: Any) -> np.ndarray:
        """Packed observations as bytes, a row for each."""
        observations = np.asarray(observations)
        if observations.ndim != 2 or observations.shape[1] != self.layout.size:
            raise LogikatoError(
                f"packed observations of {self.config.name} have {self.layout.size} entries, "
                f"but these have the shape {observations.shape}"
            )
        return _as_bytes(observations)

    def restore(self, observations: np.ndarray, seeds: Any = 0) -> np.ndarray:
        """For each observation, a state in which what the observer cannot see is drawn anew."""
        observations = self.checked_observations(observations)
        states = self.new_states(len(observations))
        seeds = one_per_row("seed", seeds, len(states))
        bounds = self.layout.low, self.layout.high
        if not self._seats_exist(observations) or not self.batches.restore_all(
            states, self.lookup, observations, seeds, *bounds
        ):
            raise LogikatoError(f"no position of {self.config.name} gives this observation")
        return states

    def _seats_exist(self, observations: np.ndarray) -> bool:
        """Compiled code indexes by the observer's seat and, until the end, by the mover's."""
        seat, to_move, phase = (
            observations[:, self.layout[name].start] for name in ("seat", "to_move", "phase")
        )
        over = phase == self.phases.index("over")
        return bool(((seat < self.players) & ((to_move == NOBODY) == over)).all())

    def states_of_view(self, view: Mapping[str, Any], seed: int) -> np.ndarray:
        """Like `restore`, for one view. An error names the rule that it breaks."""
        return self.restore(self.spec.puzzles().observation_of(self, view)[None], seed)

    def masks(self, states: np.ndarray) -> np.ndarray:
        """The legal actions of the seat to move in each state."""
        masks = self.masks_by_the_rules(states)
        for row in np.flatnonzero(masks.any(axis=1)) if self.config.house_rule else ():
            seen, seat = np.zeros(self.layout.size, np.int8), int(states["to_move"][row])
            self.batches.observe_one(states[row : row + 1].copy(), self.lookup, seat, seen)
            self.apply_house_rule(seen, masks[row])
        return masks

    def masks_by_the_rules(self, states: np.ndarray) -> np.ndarray:
        """Like `masks`, without the house rule."""
        states = self.checked_states(states)
        masks = np.empty((len(states), self.num_actions), np.int8)
        self.batches.write_masks(states, self.lookup, masks)
        return masks

    def apply_house_rule(self, observation: np.ndarray, mask: np.ndarray) -> None:
        """Take from the mask of the seat to move what the config's house rule forbids."""
        if not mask.any():
            return
        view = self.view(observation)
        allowed = np.zeros_like(mask)
        try:
            moves = self.legal_moves(view, mask)
            allowed[[action for action in moves if self._house_allows(view, moves[action])]] = 1
        finally:
            mask &= allowed  # it never sets a flag: another thread may have moved meanwhile
        if not allowed.any():
            raise LogikatoError(
                f"the house rule {self.config.house_rule} leaves seat {view['seat']} no move in "
                f"the phase {view['phase']!r}"
            )

    def _house_allows(self, view: View, move: Move) -> bool:
        if (name := self.config.house_rule) is None:
            return True
        allows = house_rule_named(name)
        try:
            return bool(allows(view, move))
        except Exception as error:  # users' code can raise anything
            raise LogikatoError(f"the house rule {name} raised {explain(error)}") from error

    def public_move(self, move: Move) -> Move:
        """What the other seats learn of a move."""
        return {"move": move["move"]} if move["move"] in self.secret_moves else move

    def successes(self, states: np.ndarray, seats: np.ndarray) -> np.ndarray:
        """Whether each seat has done well in its finished game: by default, won, but not tied."""
        winners = states["winners"]
        return (winners >> seats & 1 == 1) & (winners != (1 << self.players) - 1)

    def mime_bundle(self, view: View) -> dict[str, Any]:
        """A view as a notebook shows it."""
        bundle: dict[str, Any] = {"text/plain": repr(view)}
        if self.spec.has("text"):
            bundle["text/plain"] = self.spec.text().render_text(view, self.labels, "en", False)
        if self.spec.has("picture"):
            picture = self.spec.picture().draw(view, self.labels, "en", "")
            bundle["image/png"] = picture._repr_png_()
        return bundle

    def final_scores(self, states: np.ndarray, returns: np.ndarray) -> np.ndarray:
        """Return each seat's score: its share of the win or, without rivals, its return.

        Args:
            states: The states of finished games, such as `Position.states` or `Engine.states`.
            returns: Each seat's summed rewards, with a row for each of those games.
        """
        if not self.competitive:
            return np.asarray(returns, np.float64)
        has_won = states["winners"][:, None] >> np.arange(self.players) & 1
        return has_won / np.maximum(has_won.sum(axis=1, keepdims=True), 1)

    def scores(self, returns: np.ndarray) -> np.ndarray:
        """Return each seat's score from the returns of whole games, whose last axis is the seat.

        Raises:
            LogikatoError: If moves are paid too, so that only `final_scores` can tell the score.
        """
        returns = np.asarray(returns, np.float64)
        if not self.competitive:
            return returns
        if not self.pays_only_for_winning:
            raise LogikatoError(
                f"the returns of {self.config.name} do not tell who has won, as its moves are "
                "paid too; use final_scores(states, returns), or the view's winners"
            )
        all_tied = (returns == 0).all(axis=-1, keepdims=True)
        return np.where(all_tied, 1 / self.players, np.maximum(returns, 0))

    def view(self, observation: np.ndarray) -> View:
        """All that an observation says, ready for JSON. Per-seat lists are in absolute order."""
        seen = self.layout.read(observation, *self.bulky_slices)
        return {
            "game": self.config.game,
            "seat": seen["seat"],
            "to_move": self._seat(seen, "to_move"),
            "starter": self._seat(seen, "starter"),
            "players": self.players,
            "phase": self.phases[seen["phase"]],
            "round": seen["round"],
            "rounds": int(self._blank["rounds"][0]),
            "winners": [seat for seat in range(self.players) if seen["winners"] >> seat & 1],
            **self._own_view(seen, observation),
        }

    def legal_moves(self, view: View, mask: np.ndarray) -> dict[int, Move]:
        """Each legal action with its move. `view` is that of the seat to move."""
        return {action: self.move_of(view, action) for action in np.flatnonzero(mask).tolist()}

    def describe(self, view: View, mask: np.ndarray, action: Any) -> Move:
        """The move that a legal action stands for; for any other, an error with the rule."""
        number = self.action_number(action)
        if view["phase"] == "over":
            raise IllegalActionError("over", "the game is over")
        move = self.move_of(view, number)
        if not mask[number]:
            proper = self.action_for(view, mask, move)
            raise IllegalActionError("number", f"the move {move} is action {proper}, not {number}")
        return move

    def action_for(self, view: View, mask: np.ndarray, move: Mapping[str, Any]) -> int:
        """The action for a legal move; for any other, an error with the rule."""
        wanted = self._checked(move)
        if view["phase"] == "over":
            raise IllegalActionError("over", "the game is over")
        for action, legal in self.legal_moves(view, mask).items():
            if legal == wanted:
                return action
        forbidden = False
        with contextlib.suppress(LogikatoError):  # a house rule need only judge legal moves
            forbidden = not self._house_allows(view, wanted)
        if forbidden:
            raise IllegalActionError("house", f"{self.config.house_rule} forbids {wanted}")
        raise self.objection(view, wanted)

    def action_number(self, action: Any) -> int:
        """`action` as an int, if it is one of this game's."""
        return action_number(action, self.num_actions)

    def _checked(self, move: Mapping[str, Any]) -> Move:
        kind = move.get("move") if isinstance(move, Mapping) else None
        if not isinstance(kind, str) or kind not in self.move_fields:
            kinds = ", ".join(self.move_fields)
            raise LogikatoError(f"a move needs the key 'move' ({kinds}); got {move!r:.80}")
        checked: Move = {"move": kind}
        for key, expected in self.move_fields[kind].items():
            value = move.get(key)
            checked[key] = value.item() if isinstance(value, np.generic) else value
            if type(checked[key]) is not expected:
                raise LogikatoError(f"the move {kind!r} needs {key!r} as {expected.__name__}")
        return checked

    def _seat(self, seen: dict[str, Any], name: str) -> int | None:
        return None if seen[name] == NOBODY else (seen["seat"] + seen[name]) % self.players

    def _by_seat(self, seen: dict[str, Any], name: str) -> list[int]:
        return [seen[name][(seat - seen["seat"]) % self.players] for seat in range(self.players)]

    # What each game adds.

    move_fields: Mapping[str, Mapping[str, type]]

    @abstractmethod
    def _own_view(self, seen: dict[str, Any], observation: np.ndarray) -> View: ...

    @abstractmethod
    def move_of(self, view: View, action: int) -> Move:
        """What `action` means in the mover's view, legal or not; an error if it means nothing."""

    def objection(self, view: View, move: Move) -> IllegalActionError:
        """Why a well-formed move that the mask forbids is illegal."""
        return IllegalActionError("mask", f"{move} is not possible now")

    def word_position(self) -> type:
        """For a game that `takes_words`, its subclass of `WordPosition`."""
        raise NotImplementedError

    def secrets(self, state: np.void) -> np.ndarray:
        """The bytes of a state that no seat sees; always equally many."""
        return np.zeros(0, np.int8)


def _as_bytes(observations: np.ndarray) -> np.ndarray:
    """Frameworks hand observations on as floats. A scaled one must not be rounded to another."""
    if observations.dtype != np.int8:
        numbers = observations.dtype.kind in "iuf"
        if not numbers or not np.array_equal(observations, observations.clip(-128, 127).round()):
            raise LogikatoError("an observation holds whole numbers from -128 to 127, unscaled")
    return np.require(observations, np.int8, ["C", "W"])


def one_per_row(meaning: str, numbers: Any, count: int) -> np.ndarray:
    """Compiled loops take it on trust that there are `count`."""
    try:
        return np.full(count, numbers, np.int64)
    except (TypeError, ValueError, OverflowError):
        raise LogikatoError(f"{numbers!r:.60} is not a {meaning}, or one for each row") from None


def action_number(action: Any, count: int) -> int:
    """`action` as an int, if it is one from 0 to below `count`."""
    try:
        number = operator.index(action.item() if hasattr(action, "item") else action)
    except (TypeError, ValueError, RuntimeError):
        number = -1
    if not 0 <= number < count:
        reason = f"an action is a whole number from 0 to {count - 1}"
        raise IllegalActionError("number", f"{reason}, not {action!r:.60}")
    return number


def checked_seed(seed: Any) -> int:
    """`seed` as an int; a fresh one for None."""
    if type(seed) is int and 0 <= seed <= MAX_SEED:
        return seed
    if seed is None:
        return int(np.random.default_rng().integers(1 << 48))
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or not 0 <= seed < 1 << 64:
        raise LogikatoError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r:.60}")
    return int(seed) & MAX_SEED
