"""A run's logs: TensorBoard's, and those that the user asks for."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat, make_output_format
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from ...errors import unknown
from ...evaluation.runs.folder import CurvePoint, RunFolder

# SB3's formats, with the endings of their files.
_FORMATS = {"stdout": "", "log": "txt", "csv": "csv", "json": "json"}

LoggerLike = Logger | Sequence[str] | None


def checked_logger(logger: LoggerLike) -> Logger | list[str]:
    """Return a user's SB3 logger as it is, and names of formats as a checked list."""
    if isinstance(logger, Logger):
        return logger
    names = [logger] if isinstance(logger, str) else logger or []
    for name in names:
        if name not in _FORMATS:
            raise unknown("log format", name, _FORMATS)
    return list(dict.fromkeys(names))


@contextlib.contextmanager
def open_log(folder: RunFolder, also: Logger | Sequence[str] = ()) -> Iterator[Logger]:
    """Yield a logger for TensorBoard that `also` writes to a user's logger, or in SB3's formats."""
    ours = Logger(None, [TensorBoardOutputFormat(str(folder.tensorboard))])
    with contextlib.closing(ours):
        if isinstance(also, Logger):
            yield Logger(also.dir, [*ours.output_formats, *also.output_formats])
            return
        logs = folder.path / "logs"
        for name in also:
            # The files get a number, or SB3 would overwrite those of an earlier start.
            ending = _FORMATS[name]
            number = next(n for n in itertools.count(1) if not any(logs.glob(f"*-{n}.{ending}")))
            ours.output_formats.append(make_output_format(name, str(logs), f"-{number}"))
        yield ours


def log_point(logger: Logger, point: CurvePoint) -> None:
    """Log a point of the curve as `score/OPPONENT`."""
    for opponent, (mean, _, _) in point["scores"].items():
        logger.record(f"score/{opponent}", mean)
    logger.dump(point["steps"])


def mend_log(folder: RunFolder, curve: Sequence[CurvePoint]) -> None:
    """Give TensorBoard the points of `curve` that it has lost."""
    logged_steps: set[int] = set()
    if folder.tensorboard.is_dir():
        events = EventAccumulator(str(folder.tensorboard), purge_orphaned_data=False).Reload()
        score_tags = [tag for tag in events.Tags()["scalars"] if tag.startswith("score/")]
        logged_steps = {event.step for tag in score_tags for event in events.Scalars(tag)}
    lost = [point for point in curve if point["steps"] not in logged_steps]
    if lost:
        with open_log(folder) as logger:
            for point in lost:
                log_point(logger, point)
