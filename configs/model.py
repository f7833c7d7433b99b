"""The options that every game has, and those of training."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from ..errors import out_of_range
from ..importing import NAMED_CLASSES, name_of_class
from ..validation import Options, Real, Whole
from .house_rules import KNOWN_RULES


def _as_stored(value: object) -> object:
    """Classes by their names, and paths and tuples as JSON has them."""
    if isinstance(value, dict):
        return {key: _as_stored(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_stored(item) for item in value]
    if isinstance(value, type):
        return name_of_class(value)
    return str(value) if isinstance(value, Path) else value


Stored = BeforeValidator(_as_stored)
SIZE_KEYWORDS = {"width", "net_arch"}  # In `policy_kwargs`, these replace the option `width`.


class Training(Options):
    """The options of `logikato train`, which a config holds under `training`.

    Each field states its default, its range and its meaning. Set one with
    `load_config(name, entropy=0.01)`, or with `--set entropy=0.01`.
    """

    policy: Annotated[str | None, Stored] = Field(
        None, description="`scoring` (unless `init` has another), `mlp`, `relational`, or a class"
    )
    policy_kwargs: Annotated[dict[str, JsonValue], Stored] = Field(
        {}, description="keywords for the policy's class"
    )
    encoding: Literal["packed", "aligned", "tokens"] | None = Field(
        None, description="what `mlp` or your class sees; by default `aligned`"
    )
    init: Annotated[str | None, Stored] = Field(
        None, description="a trained agent, run folder, weights file or `.zip` to start from"
    )
    opponent: str | tuple[str, ...] = Field(
        "self", description="`self`, `ladder`, an agent, or a list from which each game draws"
    )
    steps: Whole = Field(2_000_000, ge=1, description="the learner's moves, if no budget is given")
    envs: Whole = Field(1_024, ge=1, le=65_536, description="games played at once")
    rollout: Whole = Field(16, ge=2, le=4_096, description="moves per game between updates")
    batch_size: Whole = Field(1_024, ge=2, description="moves per gradient step")
    epochs: Whole = Field(2, ge=1, le=100, description="passes over each rollout")
    learning_rate: Real = Field(2e-3, gt=0, le=1, description="at the start")
    entropy: Real = Field(0.02, ge=0, le=10, description="entropy bonus at the start")
    decay_to: Real = Field(
        0.05,
        ge=0,
        le=1,
        description="share of `learning_rate` and `entropy` that is left at the end",
    )
    gamma: Real = Field(1.0, gt=0, le=1, description="discount per move")
    gae_lambda: Real = Field(0.9, ge=0, le=1, description="how far credit reaches back")
    clip_range: Real = Field(0.2, gt=0, le=1, description="PPO's clip range")
    width: Whole = Field(
        64,
        ge=8,
        le=256,
        description="units per hidden layer of a built-in policy; left at 64, it follows `init`",
    )
    shaping: Real = Field(0.0, ge=0, le=100, description="weight of potential-based shaping")
    pool_size: Whole = Field(8, ge=0, le=64, description="earlier policies kept as opponents")
    pool_share: Real = Field(0.3, ge=0, le=1, description="share of self-play games against them")
    pool_every: Whole = Field(10, ge=1, description="updates between additions to the pool")
    opening_share: Real = Field(0.0, ge=0, le=1, description="share of games that open at random")
    opening_moves: Whole = Field(0, ge=0, le=1_000, description="the longest such opening")
    cores: Whole = Field(2, ge=1, le=256, description="threads for features; no result changes")
    threads: Whole = Field(1, ge=1, le=256, description="for torch; they help large networks only")
    clock: Literal["wall", "cpu"] = Field(
        "wall", description="what minutes count: `wall` time, or the `cpu` time of all threads"
    )
    curve_points: Whole | None = Field(
        None, ge=2, le=1_000, description="points on the learning curve; by default 3 to 9"
    )
    curve_games: Whole | None = Field(
        None,
        ge=1,
        le=100_000,
        description="games per point and opponent; by default as time allows",
    )
    curve_opponents: str | tuple[str, ...] | None = Field(
        None, description="whom the curve plays; by default the agents of `ladder`"
    )

    def __hash__(self) -> int:
        return hash((self.policy, self.opponent, self.width))  # `policy_kwargs` has no hash.

    def __getstate__(self) -> dict[Any, Any]:
        """A pickle takes along the classes that the options name, to a worker for example."""
        text = f"{self.policy} {self.policy_kwargs}"
        classes = {name: named for name, named in NAMED_CLASSES.items() if name in text}
        return super().__getstate__() | {"classes": classes}

    def __setstate__(self, state: dict[Any, Any]) -> None:
        super().__setstate__(state)
        vars(self).update(vars(Training()) | vars(self))  # An earlier release had fewer options.
        for name, named in state.get("classes", {}).items():
            NAMED_CLASSES.setdefault(name, named)


class Config(Options):
    """A variant of a game, as `load_config` returns it. Each game's subclass adds its own options.

    Attributes:
        name: What results call this config; at most 200 characters.
        game: The name of the game.
        players: The number of seats.
        first_player: The seat that begins, by default 0; or `random`.
        house_rule: The name of a function `allows(view, move)` that forbids some legal moves.
        training: The options of `logikato train`.
    """

    # The option that names a file of playing material, and those that say how to read it.
    # Such a file counts by `Game.fingerprint`, not by its path.
    file_option: ClassVar[str | None] = None
    file_settings: ClassVar[tuple[str, ...]] = ()
    # Options that the first release lacked. At their defaults, nothing stored mentions them.
    later_options: ClassVar[tuple[str, ...]] = ("house_rule",)

    name: str = Field(max_length=200)
    game: str
    players: Whole
    first_player: Whole | Literal["random"] = Field(0, description="a seat, or `random`")
    house_rule: str | None = Field(
        None, description="a function `allows(view, move)`, or `module:function`"
    )
    training: Training = Training()

    def __getstate__(self) -> dict[Any, Any]:
        """A pickle takes the house rule's code along, to a worker process for example."""
        return super().__getstate__() | {"rule": KNOWN_RULES.get(self.house_rule or "")}

    def __setstate__(self, state: dict[Any, Any]) -> None:
        super().__setstate__(state)
        for key, default in self._later_defaults().items():
            vars(self).setdefault(key, default)
        if self.house_rule and state.get("rule"):
            KNOWN_RULES.setdefault(self.house_rule, state["rule"])

    @model_validator(mode="after")
    def _first_player_is_seated(self) -> Self:
        if self.first_player != "random":
            require_range("first_player", self.first_player, 0, self.players - 1, "or 'random'")
        return self

    def rules(self) -> dict[str, Any]:
        """Return the options that change the game, ready for JSON.

        Returns:
            All options but `name` and `training`. One that the first release lacked is left out
            while it has its default, so that stored results still match.
        """
        defaults = self._later_defaults()
        unchanged = {key for key in defaults if getattr(self, key) == defaults[key]}
        return self.model_dump(mode="json", exclude={"name", "training", *unchanged})

    def rules_with_file(self, stand_in: str | None) -> dict[str, Any]:
        """Return `rules` without the path of the file of playing material, if the game has one.

        Args:
            stand_in: What takes the place of that path, such as a hash of the file's content.
        """
        rules = self.rules()
        if self.file_option:
            rules[self.file_option] = stand_in
        return rules

    @classmethod
    def _later_defaults(cls) -> dict[str, Any]:
        return {key: cls.model_fields[key].default for key in cls.later_options}


def require_range(key: str, value: int, low: int, high: int, remark: str) -> None:
    """Raise unless `value` is from `low` to `high`, a range that depends on other options.

    The message puts `remark` after the range.
    """
    if not low <= value <= high:
        allowed = f"{low} to {high}" if low < high else f"only {low}"
        raise out_of_range(key, value, f"{allowed} {remark}", min(max(value, low), high))
