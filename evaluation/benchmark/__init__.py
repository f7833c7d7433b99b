"""A fixed suite of deals and opponents, with ratings and a report."""

from .results import BenchmarkResult, ConfigResult, PlayerResult
from .run import benchmark

__all__ = ["BenchmarkResult", "ConfigResult", "PlayerResult", "benchmark"]
