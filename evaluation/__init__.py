"""Game records, matches, statistics and the benchmark suite."""

from .comparison import Evaluation, evaluate
from .matches import Played, evaluation_seeds, play_deals, score_per_deal
from .records import Record, read_records, replay, write_records
from .records.datasets import Dataset, to_arrays
from .runs.recorder import CurveRecorder
from .statistics import Estimate, difference, estimate
from .workers import Workers

__all__ = [
    "CurveRecorder",
    "Dataset",
    "Estimate",
    "Evaluation",
    "Played",
    "Record",
    "Workers",
    "difference",
    "estimate",
    "evaluate",
    "evaluation_seeds",
    "play_deals",
    "read_records",
    "replay",
    "score_per_deal",
    "to_arrays",
    "write_records",
]
