"""Drawing a report's plots with Matplotlib, and the look that all our plots share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .parts import IntervalPlot, LinePlot

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "osD^vPX"
_LONGEST_LABEL = 44


def plot_label(text: str) -> str:
    """Return a user's text for a plot: shortened, and never read as a formula."""
    if len(text) > _LONGEST_LABEL:
        text = "…" + text[1 - _LONGEST_LABEL :]
    return text.replace("$", r"\$")


def draw(plot: IntervalPlot | LinePlot) -> Figure:
    """Return the picture of `plot`."""
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    axes = figure.subplots()
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    if isinstance(plot, IntervalPlot):
        handles = _draw_intervals(axes, plot)
        rows = len(axes.get_yticks())
        figure.set_figheight(1 + rows * (0.2 + 0.08 * len(plot.series)))
    else:
        handles = _draw_lines(axes, plot)
    if len(plot.series) > 1:
        labels = [plot_label(name) for name in plot.series]
        figure.legend(handles, labels, loc="outside right upper", frameon=False)
    return figure


def _style(index: int) -> dict[str, Any]:
    colour = COLOURS[index % len(COLOURS)]
    return {"color": colour, "marker": _MARKERS[index % len(_MARKERS)], "markersize": 4}


def _draw_intervals(axes: Axes, plot: IntervalPlot) -> list[Any]:
    labels = list(dict.fromkeys(label for series in plot.series.values() for label in series))
    handles = []
    for index, estimates in enumerate(plot.series.values()):
        shift = 0.7 * ((index + 0.5) / len(plot.series) - 0.5)
        x = [figure.mean for figure in estimates.values()]
        y = [labels.index(label) + shift for label in estimates]
        margins = np.transpose([figure.margins for figure in estimates.values()])
        handles.append(axes.errorbar(x, y, xerr=margins, linestyle="none", **_style(index)))
    if plot.reference is not None:
        axes.axvline(plot.reference, color="grey", linestyle=":")
    axes.set_yticks(range(len(labels)), [plot_label(label) for label in labels])
    axes.set(xlabel=plot.axis, ylim=(len(labels) - 0.5, -0.5))
    return handles


def _draw_lines(axes: Axes, plot: LinePlot) -> list[Any]:
    for index, points in enumerate(plot.series.values()):
        axes.plot(list(points), list(points.values()), **_style(index))
    axes.set(xlabel=plot.x_axis, ylabel=plot.y_axis)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return list(axes.lines)
