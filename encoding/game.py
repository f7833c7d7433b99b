"""The one interface through which envs, engine, training, evaluation and the server know a game."""

import contextlib
import functools
import operator
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..configs import Config
from ..configs.house_rules import house_rule_named
from ..errors import IllegalActionError, LogikatoError, explain
from ..files import is_file
from ..games import GameSpec, game_spec, game_specs
from ..ids import register_game
from ..rules.chance import MAX_SEED
from ..rules.common import NOBODY, RANDOM_SEAT
from ..rules.compiler import instantiate
from .layout import Layout
from .loops import state_loops

View = dict[str, Any]
"""All that one seat sees, ready for JSON."""
Move = dict[str, Any]
"""What an action means, ready for JSON. The key `move` names its kind."""
Observation = Mapping[str, Any]
"""What a seat is shown: the arrays `observation` and `action_mask`, of one game or of many."""


class Game(ABC):
    """One config of one game. It holds no position, and never changes. `load_game` gives one.

    A game's own subclass sets `core`, `phases`, `layout`, `num_actions` and `move_fields`, and
    implements `_own_view` and `move_of`.

    Args:
        config: The config.
        state_type: The dtype of a state. It begins with `rules.common.COMMON_FIELDS`.
        **options: The values of those fields of a state that stay the same in every game.

    Attributes:
        core: The module of the game's kernels: `start`, `apply_action`, `forfeit`, `write_mask`,
            `observe` and `restore`. Each takes a state and then `lookup`.
        phases: The names of the phases, of which one is `"over"`.
        layout: The named slices of a packed observation.
        num_actions: How many packed actions there are.
        move_fields: For each kind of move, its keys and their types.
        players: How many seats there are.
        lookup: Constants that the kernels read besides the state.
        labels: The names of the pieces, for the renderers.
        fingerprint: A hash of the playing material, if that can differ.
        bulky_slices: The slices of an observation that a view leaves out.
        secret_moves: The kinds of move of which the other seats learn only the kind.
        takes_words: Whether a seat may also move in its own words.
        competitive: Whether the seats are rivals.
        pays_only_for_winning: If not, a competitive game's returns do not tell who has won.
        score_bounds: The range of a score, or None unless a score is a share.
    """

    core: ModuleType
    phases: tuple[str, ...]
    layout: Layout
    num_actions: int
    move_fields: Mapping[str, Mapping[str, type]]
    lookup: np.ndarray = np.zeros(1, np.int8)
    labels: Any = None
    fingerprint: str | None = None
    bulky_slices: tuple[str, ...] = ()
    secret_moves: frozenset[str] = frozenset()
    takes_words = False
    competitive = True
    pays_only_for_winning = True
    score_bounds: tuple[float, float] | None = (0.0, 1.0)

    def __init__(self, config: Config, state_type: np.dtype, **options: Any) -> None:
        self.config = config
        self.spec = game_spec(config.game)
        self.title = self.spec.title
        self.players = config.players
        first_player = RANDOM_SEAT if config.first_player == "random" else config.first_player
        # Every state carries this key, so that those of another config can be refused.
        identity = config.game, self.players, sorted(options.items()), self.fingerprint
        self.options_key = zlib.crc32(repr(identity).encode())
        self._blank = np.zeros(1, state_type)
        common = {"players": self.players, "first_player": first_player, "rounds": 1}
        for key, value in (common | options | {"options_key": self.options_key}).items():
            self._blank[key] = value

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled_game, (self.spec, self.config)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self

    # What each game adds.

    @abstractmethod
    def _own_view(self, slices: dict[str, Any], observation: np.ndarray, /) -> View:
        """Return the game's own keys of a view, from an `observation` and its `slices` by name."""

    @abstractmethod
    def move_of(self, view: View, action: int) -> Move:
        """Return what `action` means in the `view` of the seat to move, whether legal or not.

        Raises:
            IllegalActionError: If it means nothing.
        """

    def objection(self, view: View, move: Move) -> IllegalActionError:
        """Return the error for a well-formed `move` that is illegal in the mover's `view`."""
        return IllegalActionError("mask", f"{move} is not possible now")

    def word_position(self) -> type:
        """Return the subclass of `WordPosition` of a game that `takes_words`."""
        raise NotImplementedError

    def secrets(self, state: np.void) -> np.ndarray:
        """Return the bytes of `state` that no seat sees. There are always equally many."""
        return np.zeros(0, np.int8)

    def feature_kernels(self) -> Any:
        """Return the `features.FeatureKernels` of this config; by default those of the spec."""
        return self.spec.features()

    # States, observations and masks.

    @functools.cached_property
    def loops(self) -> Any:
        """The module `state_loops`, compiled for this game."""
        return instantiate(state_loops, self.config.game, core=self.core)

    def new_states(self, count: int) -> np.ndarray:
        """Return `count` states that hold the options, ready for `core.start` or `core.restore`."""
        return np.repeat(self._blank, count)

    def checked_states(self, states: object) -> np.ndarray:
        """Return `states` fit for compiled code, if they are this config's. It checks no index."""
        if not (
            isinstance(states, np.ndarray)
            and states.dtype == self._blank.dtype
            and states.ndim == 1
            and (states["options_key"] == self.options_key).all()
        ):
            raise LogikatoError(f"these are not states of {self.config.name} with its options")
        return np.require(states, requirements=["C", "W"])

    def checked_observations(self, observations: ArrayLike) -> np.ndarray:
        """Return a batch of packed `observations` as bytes, if it has this config's shape."""
        observations = np.asarray(observations)
        if observations.ndim != 2 or observations.shape[1] != self.layout.size:
            raise LogikatoError(
                f"packed observations of {self.config.name} have {self.layout.size} entries, "
                f"but these have the shape {observations.shape}"
            )
        # Frameworks hand observations on as floats. A scaled one must not be rounded to another.
        if observations.dtype != np.int8 and not _holds_bytes(observations):
            raise LogikatoError("an observation holds whole numbers from -128 to 127, unscaled")
        return np.require(observations, np.int8, ["C", "W"])

    def observe(self, states: np.ndarray, row: int, seat: int) -> np.ndarray:
        """Return the packed observation of `seat` in `states[row]`. Both must be valid."""
        observation = np.zeros(self.layout.size, np.int8)
        self.loops.observe_one(states[row : row + 1].copy(), self.lookup, seat, observation)
        return observation

    def restore(self, observations: np.ndarray, seeds: ArrayLike = 0) -> np.ndarray:
        """Make states that agree with what a seat has seen, as a search needs them.

        Args:
            observations: Packed observations, with a row for each.
            seeds: One seed, or one for each row. It draws anew all that the observer cannot see.

        Returns:
            A state for each observation.

        Raises:
            LogikatoError: If no position gives one of the observations.
        """
        observations = self.checked_observations(observations)
        states = self.new_states(len(observations))
        seeds = one_per_row("seed", seeds, len(states))
        bounds = self.layout.low, self.layout.high
        is_restored = self._seats_exist(observations) and self.loops.restore_all(
            states, self.lookup, observations, seeds, *bounds
        )
        if not is_restored:
            raise LogikatoError(f"no position of {self.config.name} gives this observation")
        return states

    def states_of_view(self, view: Mapping[str, Any], seed: int) -> np.ndarray:
        """Like `restore`, for one `view`. An error names the rule that the view breaks."""
        return self.restore(self.spec.puzzles().observation_of(self, view)[None], seed)

    def masks(self, states: np.ndarray) -> np.ndarray:
        """Return the legal packed actions of the seat to move in each of `states`, as 0 and 1."""
        masks = self.masks_by_the_rules(states)
        if self.config.house_rule:
            for row in np.flatnonzero(masks.any(axis=1)).tolist():
                observation = self.observe(states, row, int(states["to_move"][row]))
                self.apply_house_rule(observation, masks[row])
        return masks

    def masks_by_the_rules(self, states: np.ndarray) -> np.ndarray:
        """Like `masks(states)`, without the house rule."""
        states = self.checked_states(states)
        masks = np.empty((len(states), self.num_actions), np.int8)
        self.loops.write_masks(states, self.lookup, masks)
        return masks

    def apply_house_rule(self, observation: np.ndarray, mask: np.ndarray) -> None:
        """Take from `mask` what the house rule forbids. Both arrays are of the seat to move."""
        if not mask.any():
            return
        view = self.view(observation)
        allowed = np.zeros_like(mask)
        try:
            moves = self.legal_moves(view, mask)
            allowed[[action for action in moves if self._house_allows(view, moves[action])]] = 1
        finally:
            mask &= allowed  # This never sets a flag, as another thread may have moved meanwhile.
        if not allowed.any():
            raise LogikatoError(
                f"the house rule {self.config.house_rule} leaves seat {view['seat']} no move in "
                f"the phase {view['phase']!r}"
            )

    # Outcomes.

    @property
    def regret(self) -> Any:
        """The config's `evaluation.measures.Regret`, or None if its optimum is not known."""
        return None if self.config.house_rule else self.spec.regret(self)

    @property
    def score_range(self) -> tuple[float, float]:
        """The least and the most that a score can be, whether it is a share or not."""
        return self.score_bounds or (-np.inf, np.inf)

    def successes(self, states: np.ndarray, seats: np.ndarray) -> np.ndarray:
        """Return whether each of `seats` has done well in its finished game of `states`.

        By default, a seat has if it has won, alone or not, unless all have tied.
        """
        winners = states["winners"]
        has_won = (winners >> seats) & 1 == 1
        return has_won & (winners != (1 << self.players) - 1)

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
        """Return each seat's score from the `returns` of whole games, whose last axis is the seat.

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

    # Views and moves.

    def view(self, observation: np.ndarray) -> View:
        """Return all that one packed `observation` says. Lists by seat are in absolute order."""
        slices = self.layout.read(observation, *self.bulky_slices)
        return {
            "game": self.config.game,
            "seat": slices["seat"],
            "to_move": self._seat(slices, "to_move"),
            "starter": self._seat(slices, "starter"),
            "players": self.players,
            "phase": self.phases[slices["phase"]],
            "round": slices["round"],
            "rounds": int(self._blank["rounds"][0]),
            "winners": [seat for seat in range(self.players) if slices["winners"] >> seat & 1],
            **self._own_view(slices, observation),
        }

    def legal_moves(self, view: View, mask: np.ndarray) -> dict[int, Move]:
        """Return the move of each legal action, given the `view` and `mask` of the seat to move."""
        return {action: self.move_of(view, action) for action in np.flatnonzero(mask).tolist()}

    def describe(self, view: View, mask: np.ndarray, action: object) -> Move:
        """Return the move that `action` stands for, given the `view` and `mask` of the mover.

        Raises:
            IllegalActionError: If the action is illegal. It names the rule that forbids it.
        """
        number = self.action_number(action)
        _require_going_on(view)
        move = self.move_of(view, number)
        if not mask[number]:
            proper = self.action_for(view, mask, move)
            raise IllegalActionError("number", f"the move {move} is action {proper}, not {number}")
        return move

    def action_for(self, view: View, mask: np.ndarray, move: Mapping[str, Any]) -> int:
        """Return the action that stands for `move`, given the `view` and `mask` of the mover.

        Raises:
            IllegalActionError: If the move is illegal. It names the rule that forbids it.
        """
        wanted = self._checked_move(move)
        _require_going_on(view)
        for action, legal in self.legal_moves(view, mask).items():
            if legal == wanted:
                return action
        is_allowed = True
        with contextlib.suppress(LogikatoError):  # A house rule need only cope with legal moves.
            is_allowed = self._house_allows(view, wanted)
        if not is_allowed:
            raise IllegalActionError("house", f"{self.config.house_rule} forbids {wanted}")
        raise self.objection(view, wanted)

    def action_number(self, action: object) -> int:
        """Return `action` as an int, if it is the number of one of this game's actions."""
        return action_number(action, self.num_actions)

    def public_move(self, move: Move) -> Move:
        """Return what the other seats learn of `move`."""
        return {"move": move["move"]} if move["move"] in self.secret_moves else move

    def mime_bundle(self, view: View) -> dict[str, Any]:
        """Return `view` as a notebook shows it."""
        bundle: dict[str, Any] = {"text/plain": repr(view)}
        if self.spec.has("text"):
            bundle["text/plain"] = self.spec.text().render_text(view, self.labels, "en", False)
        if self.spec.has("picture"):
            picture = self.spec.picture().draw(view, self.labels, "en", "")
            bundle["image/png"] = picture._repr_png_()
        return bundle

    def _seat(self, slices: dict[str, Any], name: str) -> int | None:
        """Return the absolute seat in the slice `name`, which counts from the observer."""
        return None if slices[name] == NOBODY else (slices["seat"] + slices[name]) % self.players

    def _by_seat(self, slices: dict[str, Any], name: str) -> list[int]:
        """Return the slice `name`, which has an entry per seat, in absolute order."""
        return [
            slices[name][(seat - slices["seat"]) % self.players] for seat in range(self.players)
        ]

    def _seats_exist(self, observations: np.ndarray) -> bool:
        """Compiled code indexes by the observer's seat and, until the end, by the mover's."""
        seat, to_move, phase = (
            observations[:, self.layout[name].start] for name in ("seat", "to_move", "phase")
        )
        is_over = phase == self.phases.index("over")
        return bool(((seat < self.players) & ((to_move == NOBODY) == is_over)).all())

    def _house_allows(self, view: View, move: Move) -> bool:
        name = self.config.house_rule
        if name is None:
            return True
        allows = house_rule_named(name)
        try:
            return bool(allows(view, move))
        except Exception as error:  # users' code can raise anything
            raise LogikatoError(f"the house rule {name} raised {explain(error)}") from error

    def _checked_move(self, move: Mapping[str, Any]) -> Move:
        kind = move.get("move") if isinstance(move, Mapping) else None
        if not isinstance(kind, str) or kind not in self.move_fields:
            kinds = ", ".join(self.move_fields)
            raise LogikatoError(f"a move needs the key 'move' ({kinds}); got {move!r:.80}")
        checked: Move = {"move": kind}
        for key, expected in self.move_fields[kind].items():
            checked[key] = plain_scalar(move.get(key))
            if type(checked[key]) is not expected:
                raise LogikatoError(f"the move {kind!r} needs {key!r} as {expected.__name__}")
        return checked


def game_for(config: Config) -> Game:
    """Return the game of `config`. Equal configs share one, until a file that they name changes."""
    path = Path(getattr(config, config.file_option or "", None) or "")
    return _cached_game(config, path.stat().st_mtime_ns if is_file(path) else 0)


@functools.lru_cache(maxsize=32)
def _cached_game(config: Config, file_stamp: int) -> Game:
    return game_spec(config.game).game(config)


def unpickled_game(spec: GameSpec, config: Config) -> Game:
    """Return the game of `config`. A worker process may first have to register its `spec`."""
    if all(known.name != spec.name for known in game_specs()):
        register_game(spec)
    return game_for(config)


def _holds_bytes(array: np.ndarray) -> bool:
    return array.dtype.kind in "iuf" and np.array_equal(array, array.clip(-128, 127).round())


def _require_going_on(view: View) -> None:
    if view["phase"] == "over":
        raise IllegalActionError("over", "the game is over")


def plain_scalar(value: object) -> object:
    """Return a NumPy scalar as Python's own type, and any other `value` as it is."""
    return value.item() if isinstance(value, np.generic) else value


def one_per_row(meaning: str, numbers: ArrayLike, count: int) -> np.ndarray:
    """Return one or `count` `numbers` as `count` of them. An error calls each a `meaning`."""
    try:
        return np.full(count, numbers, np.int64)
    except (TypeError, ValueError, OverflowError):
        raise LogikatoError(f"{numbers!r:.60} is not a {meaning}, or one for each row") from None


def action_number(action: Any, count: int) -> int:
    """Return `action` as an int, if it is a whole number from 0 to below `count`."""
    try:
        # `item` serves arrays and tensors with one entry.
        number = operator.index(action.item() if hasattr(action, "item") else action)
    except (TypeError, ValueError, RuntimeError):
        number = -1
    if not 0 <= number < count:
        reason = f"an action is a whole number from 0 to {count - 1}"
        raise IllegalActionError("number", f"{reason}, not {action!r:.60}")
    return number


def checked_seed(seed: object) -> int:
    """Return `seed` as an int that compiled code can take, or a fresh one for None."""
    if seed is None:
        return int(np.random.default_rng().integers(1 << 48))
    number = seed if type(seed) is int else plain_scalar(seed)
    if type(number) is not int or not 0 <= number < 1 << 64:
        raise LogikatoError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r:.60}")
    return number & MAX_SEED
