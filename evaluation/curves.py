"""Learning curves of run folders, as a line with a band for each method."""

import contextlib
import io
import math
import warnings
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from pydantic import BaseModel, ConfigDict, NonNegativeFloat, ValidationError

from ..encoding import load_game
from ..errors import LogikatoError, unknown
from ..files import is_folder, read_bytes, user_path, write_atomically
from .report.html import COLOURS, plot_label
from .runs import Run, named_groups, run_at, runs_under
from .statistics import spread

# What each format is told, so that the same curves give the same file.
FORMATS = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
MAX_METHODS = 24
ALONE = "score"  # in place of an opponent
_MAX_BYTES = 16 << 20
_COLUMNS = 4
_DASHES = ("-", "--", ":", "-.")

Axis = Literal["steps", "minutes"]


class _Point(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    steps: NonNegativeFloat
    minutes: NonNegativeFloat
    scores: dict[str, tuple[float, float, float]]


class _Progress(BaseModel):
    curve: list[_Point]


class Band(NamedTuple):
    x: np.ndarray
    mean: np.ndarray
    low: np.ndarray
    high: np.ndarray


def methods_of(folders: Sequence[str], without: Container[Path] = ()) -> dict[str, list[str]]:
    """The runs in and under these folders, grouped where they differ only in their seed."""
    groups: dict[str, dict[int, str]] = {}
    for run in dict.fromkeys(run for folder in folders for run in runs_under(folder) or [folder]):
        if Path(run) not in without:
            found = _run(run)
            if (twin := groups.setdefault(found.recipe, {}).setdefault(found.seed, run)) != run:
                warnings.warn(f"{run} is left out: it repeats the seed of {twin}", stacklevel=1)
    return named_groups(list(group.values()) for group in groups.values())


def bands(
    methods: Mapping[str, Sequence[str]], axis: Axis = "steps"
) -> dict[tuple[str, str], dict[str, Band]]:
    """By config and opponent, each method's band.

    It is Student's 95% interval over the runs, as far as the shortest goes. A single run has
    the interval of its games.
    """
    lines: dict[tuple[str, str], dict[str, list[Band]]] = {}
    ranges: dict[str, tuple[float, float]] = {}
    for method, folders in methods.items():
        for folder in folders:
            run, curve = _run(folder), _curve(folder)
            ranges[run.config_name] = ranges.get(run.config_name) or _score_range(run)
            for other in curve[-1].scores:
                rows = [(getattr(p, axis), *p.scores[other]) for p in curve if other in p.scores]
                own = lines.setdefault((run.config_name, other), {}).setdefault(method, [])
                own.append(Band(*np.array(sorted(rows)).T))
    return {
        panel: {method: _joined(runs, ranges[panel[0]]) for method, runs in each.items()}
        for panel, each in lines.items()
    }


def plot(
    methods: Mapping[str, Sequence[str]],
    path: str | Path,
    axis: Axis = "steps",
    against: Sequence[str] = (),
) -> None:
    """A panel for each config and opponent, or for the opponents `against`, as PNG, SVG or PDF."""
    if (suffix := Path(path).suffix.lower()) not in FORMATS:
        raise LogikatoError(f"cannot write {path}: its name must end in .png, .svg or .pdf")
    if not 1 <= len(methods) <= MAX_METHODS:
        raise LogikatoError(f"a plot takes 1 to {MAX_METHODS} methods, not {len(methods)}")
    panels = bands(methods, axis)
    opponents = dict.fromkeys(other for _, other in panels if other != ALONE)
    for name in against:
        if name not in opponents:
            raise unknown("opponent of these curves:", name, opponents)
    shown = {
        key: each for key, each in panels.items() if key[1] in (ALONE, *(against or opponents))
    }
    content = io.BytesIO()
    figure = _figure(shown, methods, axis)
    figure.savefig(
        content, format=suffix[1:], dpi=150, metadata=FORMATS[suffix], bbox_inches="tight"
    )
    write_atomically(path, content.getvalue())


def _figure(
    panels: Mapping[tuple[str, str], Mapping[str, Band]],
    methods: Mapping[str, Sequence[str]],
    axis: Axis,
) -> Figure:
    rows = math.ceil(len(panels) / _COLUMNS)
    columns = math.ceil(len(panels) / rows)
    figure = Figure(figsize=(max(3.8 * columns, 5.5), 3.3 * rows), layout="constrained")
    handles: dict[str, Any] = {}
    for number, ((config, other), panel) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        for method, (x, mean, low, high) in panel.items():
            dashes, index = divmod(list(methods).index(method), len(COLOURS))
            (handles[method],) = axes.plot(x, mean, ls=_DASHES[dashes], color=COLOURS[index])
            axes.fill_between(x, low, high, color=COLOURS[index], alpha=0.18, linewidth=0)
        title = plot_label(config) + ("" if other == ALONE else f", against {plot_label(other)}")
        axes.set(title=title, xlabel=f"training {axis}", ylabel="score [95%]")
        if axis == "steps":
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    counts = {name: f"{len(runs)} run{'s' * (len(runs) > 1)}" for name, runs in methods.items()}
    labels = [f"{plot_label(name)} ({counts[name]})" for name in handles]
    options: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "frameon": False}
    figure.legend(list(handles.values()), labels, ncols=min(columns, 2), **options)
    return figure


def _joined(runs: Sequence[Band], score_range: tuple[float, float]) -> Band:
    if len(runs) == 1:
        return runs[0]
    x = np.unique(np.concatenate([run.x for run in runs]))
    x = x[x <= min(run.x[-1] for run in runs)]
    scores = np.array([np.interp(x, run.x, run.mean) for run in runs])
    return Band(x, *np.array([spread(each, score_range)["mean"] for each in scores.T]).T)


def _run(folder: str) -> Run:
    if (run := run_at(folder)) is None:
        cause = "it has no readable run.json" if is_folder(user_path(folder)) else "no such folder"
        raise LogikatoError(f"{folder} is not a run folder: {cause}")
    return run


def _curve(folder: str) -> list[_Point]:
    file = user_path(folder) / "progress.json"
    try:
        curve = _Progress.model_validate_json(read_bytes(file, "progress", _MAX_BYTES)).curve
    except ValidationError:
        raise LogikatoError(f"{file} is damaged; `logikato train --resume` mends it") from None
    if not curve or not curve[-1].scores:
        raise LogikatoError(f"{file} has no learning curve yet")
    return curve


def _score_range(run: Run) -> tuple[float, float]:
    with contextlib.suppress(LogikatoError):  # its game or its files need not be on this machine
        return load_game({k: v for k, v in run.config.items() if k != "training"}).score_range
    return -np.inf, np.inf
