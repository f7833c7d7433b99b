"""Unikato's options."""

from typing import Literal

from pydantic import Field

from ...configs.model import Config, Whole


class UnikatoConfig(Config):
    game: Literal["unikato"] = "unikato"
    players: Whole = Field(2, ge=2, le=4, description="2 to 4")
    rack_size: Whole = Field(10, ge=3, le=12, description="3 to 12 (U2)")
    refill: Literal["full", "one"] = Field("full", description="`full` or `one` (U8)")
    rounds: Whole = Field(1, ge=1, le=100, description="1 to 100; above 1 it is a match (U11)")
