"""Learning curves as a picture, with a line and a band for each method, and as its numbers."""

import collections
import io
import math
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter

from ...errors import LogikatoError, unknown
from ...files import is_folder, user_path
from ..methods import spread
from ..report import Row
from ..report.plots import COLOURS, plot_label
from ..report.tidy import figures
from ..statistics import Estimate
from .curves import CurveRow, read_curves
from .groups import named_groups

MAX_METHODS = 24
# These entries keep the date out of a file, so that the same curves give the same bytes.
_METADATA = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_MAX_COLUMNS = 4
_DASHES = ("-", "--", ":", "-.")

Axis = Literal["steps", "minutes"]


class Run(NamedTuple):
    """The rows of one run, and the file or folder that they were read from."""

    path: str
    rows: list[CurveRow]


class Line(NamedTuple):
    """Scores over steps or minutes. The mean of several runs has no `path` and no `seed`."""

    x: list[float]
    scores: list[Estimate]
    path: str = ""
    seed: int | None = None

    @property
    def means(self) -> list[float]:
        """The scores without their intervals."""
        return [score.mean for score in self.scores]

    def at(self, x: Sequence[float]) -> list[Estimate]:
        """Return the scores at `x`, interpolated together with their intervals."""
        means = np.interp(x, self.x, self.means)
        margins = np.interp(x, self.x, [max(score.margins) for score in self.scores])
        return list(map(Estimate, means, means - margins, means + margins))


class Panel(NamedTuple):
    """What one part of the picture shows. `opponent` is empty where the config has no rival."""

    config: str
    opponent: str


# For each panel and method, the lines of the single runs.
Curves = dict[Panel, dict[str, list[Line]]]


def read_methods(
    sources: Iterable[str], named: Mapping[str, Sequence[str]]
) -> dict[str, list[Run]]:
    """Read curve files and folders of runs, and return the runs of each method.

    `named` gives the sources of some methods. Those in `sources` form a method if their files name
    the same one, or if they are run folders that differ only in their seeds.
    """
    methods = {name: _read_runs(members) for name, members in named.items()}
    taken = {Path(run.path) for runs in methods.values() for run in runs}
    unnamed = collections.defaultdict(list)
    for run in _read_runs(sources):
        if Path(run.path) not in taken:
            unnamed[run.rows[0].method or run.path].append(run)

    # Run folders are easier to recognise by their paths than by their recipe.
    recipes = {
        method: [run.path for run in runs]
        for method, runs in unnamed.items()
        if all(is_folder(user_path(run.path)) for run in runs)
    }
    labels = dict(zip(recipes, named_groups(recipes.values()), strict=True))
    for method, runs in unnamed.items():
        methods.setdefault(labels.get(method, method), []).extend(runs)
    if len(methods) > MAX_METHODS:
        raise LogikatoError(f"a plot takes 1 to {MAX_METHODS} methods, not {len(methods)}")
    return {name: _without_repeated_seeds(runs) for name, runs in methods.items()}


def curves_of(
    methods: Mapping[str, Sequence[Run]], axis: Axis = "steps", against: Collection[str] = ()
) -> Curves:
    """Sort the methods' runs into panels: for every opponent, or only for those in `against`."""
    curves: Curves = {}
    for method, runs in methods.items():
        for run in runs:
            for opponent in dict.fromkeys(row.opponent for row in run.rows):
                lines = curves.setdefault(Panel(run.rows[0].config, opponent), {})
                lines.setdefault(method, []).append(_line_of_run(run, opponent, axis))
    opponents = dict.fromkeys(panel.opponent for panel in curves if panel.opponent)
    for name in against:
        if name not in opponents:
            raise unknown("opponent of these curves:", name, opponents)
    shown = {"", *(against or opponents)}
    return {panel: lines for panel, lines in curves.items() if panel.opponent in shown}


def mean_line(lines: Sequence[Line], panel: Panel) -> Line:
    """Return the mean of a method's runs, with a 95% interval over seeds and games.

    The runs are interpolated between their points, over the part that all of them cover. A single
    run keeps the interval of its games.
    """
    if len(lines) == 1:
        return lines[0]
    start = max(line.x[0] for line in lines)
    end = min(line.x[-1] for line in lines)
    if start > end:
        raise LogikatoError(f"the runs of a method on {panel.config} cover no common stretch")
    x = sorted({at for line in lines for at in line.x if start <= at <= end})
    by_run = [line.at(x) for line in lines]
    # Against an opponent, a score is a share of the win.
    score_range = (0, 1) if panel.opponent else (-np.inf, np.inf)
    return Line(x, [spread(scores, score_range)["mean"] for scores in zip(*by_run, strict=True)])


def plotted_rows(curves: Curves, axis: Axis, seeds: bool) -> Iterator[Row]:
    """Yield the numbers of the picture as tidy rows; with `seeds`, those of single runs too."""
    for panel, methods in curves.items():
        for method, lines in methods.items():
            labels = {"config": panel.config, "method": method, "other": panel.opponent}
            yield from _tidy(mean_line(lines, panel), "method_score", axis, labels)
            if seeds:
                for line in lines:
                    yield from _tidy(line, "score", axis, labels)


def picture(curves: Curves, path: Path, axis: Axis = "steps", seeds: bool = False) -> bytes:
    """Return the content of the picture file `path`. With `seeds`, single runs get thin lines."""
    suffix = path.suffix.lower()
    if suffix not in _METADATA:
        raise LogikatoError(f"cannot write {path}: its name must end in .png, .svg or .pdf")
    content = io.BytesIO()
    figure = _figure(curves, axis, seeds)
    figure.savefig(content, format=suffix[1:], dpi=150, metadata=_METADATA[suffix])
    return content.getvalue()


def _read_runs(sources: Iterable[str]) -> list[Run]:
    """A curve file may hold several runs, which its first three columns tell apart."""
    rows_by_path = {path: rows for source in sources for path, rows in read_curves(source).items()}
    runs: dict[tuple[object, ...], Run] = {}
    for path, rows in rows_by_path.items():
        for row in rows:
            runs.setdefault((path, row.config, row.method, row.seed), Run(path, [])).rows.append(
                row
            )
    return list(runs.values())


def _without_repeated_seeds(runs: Iterable[Run]) -> list[Run]:
    """A run that repeats another is no further evidence, and would make the band too narrow."""
    distinct: dict[tuple[object, ...], Run] = {}
    for run in runs:
        first_row = run.rows[0]
        is_labelled = first_row.method and first_row.seed is not None
        identity = first_row.seed if is_labelled else tuple(row.score for row in run.rows)
        twin = distinct.setdefault((first_row.config, first_row.method, identity), run)
        if twin is not run:
            warnings.warn(
                f"{run.path} is left out: it repeats the seed of {twin.path}", stacklevel=1
            )
    return list(distinct.values())


def _line_of_run(run: Run, opponent: str, axis: Axis) -> Line:
    rows = sorted((row for row in run.rows if row.opponent == opponent), key=lambda row: row.steps)
    x = [getattr(row, axis) for row in rows]
    if len({row.steps for row in rows}) < len(rows) or x != sorted(x):
        raise LogikatoError(
            f"{run.path} has points that cannot be those of one run; give each run its own seed"
        )
    scores = [Estimate(row.score, row.low, row.high) for row in rows]
    return Line(x, scores, run.path, rows[0].seed)


def _tidy(line: Line, metric: str, axis: Axis, labels: Mapping[str, str]) -> Iterator[Row]:
    for at, score in zip(line.x, line.scores, strict=True):
        yield from figures({metric: score}, agent=line.path, seed=line.seed, **labels, **{axis: at})


def _figure(curves: Curves, axis: Axis, seeds: bool) -> Figure:
    run_counts: collections.Counter[str] = collections.Counter()
    for methods in curves.values():
        run_counts |= collections.Counter({name: len(lines) for name, lines in methods.items()})
    styles: dict[str, dict[str, Any]] = {
        name: {"color": COLOURS[number % len(COLOURS)], "ls": _DASHES[number // len(COLOURS)]}
        for number, name in enumerate(run_counts)
    }
    rows = math.ceil(len(curves) / _MAX_COLUMNS)
    columns = math.ceil(len(curves) / rows)
    legend_height = 0.25 * math.ceil(len(styles) / columns)
    size = (max(3.8 * columns, 5.5), 3.3 * rows + legend_height)
    figure = Figure(figsize=size, layout="constrained")

    for number, (panel, methods) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        for name, lines in methods.items():
            _draw_band(axes, mean_line(lines, panel), styles[name])
            if seeds:
                for line in lines:
                    axes.plot(line.x, line.means, linewidth=0.6, alpha=0.6, **styles[name])
        _label(axes, panel, axis)

    handles = [Line2D([], [], **style) for style in styles.values()]
    labels = [
        f"{plot_label(name)} ({count} {'run' if count == 1 else 'runs'})"
        for name, count in run_counts.items()
    ]
    figure.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False)
    return figure


def _draw_band(axes: Axes, line: Line, style: Mapping[str, Any]) -> None:
    mean, low, high = np.array(line.scores, float).T  # A missing interval becomes NaN.
    axes.plot(line.x, mean, marker="." if line.path else "", **style)
    axes.fill_between(line.x, low, high, color=style["color"], alpha=0.18, linewidth=0)


def _label(axes: Axes, panel: Panel, axis: Axis) -> None:
    title = plot_label(panel.config)
    if panel.opponent:
        title += f", against {plot_label(panel.opponent)}"
    axes.set(title=title, xlabel=f"training {axis}", ylabel="score [95%]")
    if axis == "steps":
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
