"""Thousands of games stepped at once, with compiled opponents inside the loop."""

from .batch import Engine
from .seat_batch import SeatBatch

__all__ = ["Engine", "SeatBatch"]
