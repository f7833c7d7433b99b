"""Training runs as seen from outside: their folders and learning curves. None of it needs torch."""

from .folder import RunFolder, run_at, runs_under
from .groups import named_groups, parse_methods, runs_of_one_method

__all__ = [
    "RunFolder",
    "named_groups",
    "parse_methods",
    "run_at",
    "runs_of_one_method",
    "runs_under",
]
