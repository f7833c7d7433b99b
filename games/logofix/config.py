"""LogoFix's options."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from ...configs.judges import CATALOGUE, KNOWN_JUDGES, judge_identity
from ...configs.model import Config, Whole, require_range
from ...files import user_path

CHILDRENS_GAMES = ("together", "intro")
_PLAYERS = {"main": (3, 6), "duel": (2, 2), "solo": (1, 1), "together": (3, 6), "intro": (2, 6)}
# The options that only some variants have. In any other variant they must keep their default.
_VARIANTS_WITH = {
    "disputes": ("main", "together"),
    "rounds": ("main", "duel"),
    "goal": ("together",),
    "stones": ("solo",),
    "questions": ("main", "duel", "solo"),
}


class LogoFixConfig(Config):
    """The options of a LogoFix game. Each field's description gives its values."""

    file_option = "catalogue"
    file_settings = ("scale",)
    later_options = (*Config.later_options, "stones", "vectors", "questions", "judge")

    game: Literal["logofix"] = "logofix"
    variant: Literal["main", "duel", "solo", "together", "intro"] = Field(
        "main", description="`main`, `duel`, `solo`, `together` or `intro`"
    )
    players: Whole = Field(4, description="3 to 6; duel 2, solo 1, intro 2 to 6")
    rounds: Whole | None = Field(
        None, ge=1, le=100, description="1 to 100; unset, one per player (L9) or 5 in a duel (L10)"
    )
    disputes: Literal["settled", "vote"] = Field(
        "settled", description="`settled`, or `vote` in `main` and `together` (L7)"
    )
    facts: Literal["shown", "hidden"] = Field(
        "shown", description="`shown`: the observation holds the rulings; `hidden`: it does not"
    )
    questions: Literal["catalogue", "open"] = Field(
        "catalogue", description="`open` in `main`, `duel` and `solo`: in own words too (L15)"
    )
    judge: str = Field(
        CATALOGUE, description="of open questions: `catalogue`, `model,name=NAME` or a function"
    )
    goal: Whole = Field(2, ge=1, le=25, description="stones to collect in `together` (L13)")
    catalogue: str | None = Field(None, description="a catalogue file; unset, the built-in one")
    scale: str | None = Field(None, description="that file's rating scale, such as `1-5`")
    stones: Literal["all", "split", "training", "unseen"] = Field(
        "all",
        description="in `solo`: `all`, `training`, `unseen`, or `split` between those by seed",
    )
    vectors: Literal["names", "shuffled"] | None = Field(
        None, description="in `solo` with hidden facts: `names`, or `shuffled` as a control"
    )

    def __getstate__(self) -> dict[Any, Any]:
        """Take the judge along, so that a worker process knows it too."""
        known = {name: KNOWN_JUDGES[name] for name in KNOWN_JUDGES.keys() & {self.judge}}
        return super().__getstate__() | {"judges": known}

    def __setstate__(self, state: dict[Any, Any]) -> None:
        super().__setstate__(state)
        for name, judge in state.get("judges", {}).items():
            KNOWN_JUDGES.setdefault(name, judge)

    def rules(self) -> dict[str, Any]:
        """Return the options that affect play. Of a judge, they state only who it is."""
        rules = super().rules()
        if "judge" in rules:
            rules["judge"] = judge_identity(self.judge)
        return rules

    @model_validator(mode="before")
    @classmethod
    def _children_know_no_facts(cls, options: dict[str, Any]) -> dict[str, Any]:
        if options.get("variant") in CHILDRENS_GAMES:
            return {"facts": "hidden", **options}
        return options

    @field_validator("catalogue", mode="before")
    @classmethod
    def _absolute(cls, path: object, info: ValidationInfo) -> object:
        if not isinstance(path, str | Path):
            return path
        folder = (info.context or {}).get("catalogue", Path())
        return str((folder / user_path(path)).resolve())

    @model_validator(mode="after")
    def _suits_the_variant(self) -> Self:
        require_range("players", self.players, *_PLAYERS[self.variant], f"in {self.variant!r}")
        for option, variants in _VARIANTS_WITH.items():
            value = getattr(self, option)
            if self.variant not in variants and value != type(self).model_fields[option].default:
                raise ValueError(
                    f"{option}={value!r} is not played in {self.variant!r}; leave it out"
                )
        if self.vectors and (self.variant, self.facts) != ("solo", "hidden"):
            raise ValueError("vectors need variant='solo' and facts='hidden'")
        if self.questions == "open" and self.house_rule:
            raise ValueError("a house rule cannot judge open questions; leave one of them out")
        if self.judge != CATALOGUE and self.questions != "open":
            raise ValueError("a judge rules on open questions; set questions='open' too")
        if self.scale is not None and self.catalogue is None:
            raise ValueError("scale describes a catalogue file; set catalogue too")
        return self
