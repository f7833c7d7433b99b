"""Unikato's options."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from ...configs.model import Config, Whole

SOLO_TURNS = 12


class UnikatoConfig(Config):
    """A variant of Unikato. Each description names the rule that the option belongs to."""

    later_options = (*Config.later_options, "goal", "turns")

    game: Literal["unikato"] = "unikato"
    players: Whole = Field(2, ge=1, le=4, description="2 to 4, or 1 with `goal: points` (U13)")
    rack_size: Whole = Field(10, ge=3, le=12, description="3 to 12 (U2)")
    refill: Literal["full", "one"] = Field("full", description="`full` or `one` (U8)")
    rounds: Whole = Field(1, ge=1, le=100, description="1 to 100; above 1 it is a match (U11)")
    goal: Literal["out", "points"] = Field(
        "out", description="`out`: the first empty rack wins (U9); `points`: most tiles laid (U12)"
    )
    turns: Whole | None = Field(
        None, ge=1, le=100, description="1 to 100, in solo only; unset, 12 (U13)"
    )

    @model_validator(mode="before")
    @classmethod
    def _solo_has_turns(cls, options: dict[str, Any]) -> dict[str, Any]:
        if options.get("players") in (1, "1") and options.get("turns") is None:
            return {**options, "turns": SOLO_TURNS}
        return options

    @model_validator(mode="after")
    def _suits_the_players(self) -> Self:
        if self.players > 1 and self.turns is not None:
            raise ValueError("turns limits a solo game; with rivals, leave it out")
        if self.players == 1 and self.goal != "points":
            raise ValueError("players=1 needs goal='points'; with goal='out', 2 to 4 play")
        if self.players == 1 and self.rounds > 1:
            raise ValueError("players=1 plays one round; leave rounds out, and set turns")
        return self
