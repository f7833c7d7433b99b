"""A fixed suite of deals and opponents, with ratings and a report."""

from .run import benchmark

__all__ = ["benchmark"]
