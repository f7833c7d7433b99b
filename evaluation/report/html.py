"""Parts of a self-contained HTML report: no script, no other file, and all text escaped."""

import base64
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import jinja2
from markupsafe import Markup
from matplotlib.figure import Figure

from ..statistics import Estimate

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "osD^vP"
_LABEL_LENGTH = 44

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
_PARTS: Any = _TEMPLATES.get_template("parts.html").module

Html = Markup
"""Markup that is safe as it is. Any other text is escaped on its way into a page."""

heading: Callable[..., Html] = _PARTS.heading  # (text, level=2)
paragraph: Callable[[str], Html] = _PARTS.paragraph
table: Callable[[str, Sequence[str], Iterable[Sequence[object]]], Html] = _PARTS.table


def picture(figure: Figure, description: str) -> Html:
    """A Matplotlib figure, embedded. `description` is what a screen reader says."""
    content = io.BytesIO()
    figure.savefig(content, format="svg", metadata={"Date": None})
    source = "data:image/svg+xml;base64," + base64.b64encode(content.getvalue()).decode()
    return _PARTS.image(source, description)


def page(title: str, parts: Iterable[object], language: str = "en") -> str:
    return _TEMPLATES.get_template("page.html").render(title=title, parts=parts, language=language)


def plot_label(text: str) -> str:
    """Users' text for a plot: shortened, and never read as a formula."""
    short = text if len(text) <= _LABEL_LENGTH else "…" + text[1 - _LABEL_LENGTH :]
    return short.replace("$", r"\$")


def interval_plot(
    series: Mapping[str, Mapping[str, Estimate]], axis: str, reference: float | None = None
) -> Figure:
    """A dot and its interval for each row of each series; a dotted line at `reference`."""
    rows = list(dict.fromkeys(row for estimates in series.values() for row in estimates))
    height = 0.9 + len(rows) * (0.2 + 0.08 * len(series)) + 0.3 * (len(series) > 1)
    figure = Figure(figsize=(8, height), layout="constrained")
    axes = figure.subplots()
    for index, estimates in enumerate(series.values()):
        shift = 0.7 * ((index + 0.5) / len(series) - 0.5)
        values = list(estimates.values())
        axes.errorbar(
            [value.mean for value in values],
            [rows.index(row) + shift for row in estimates],
            xerr=[
                [max(value.mean - value.low, 0) for value in values],
                [max(value.high - value.mean, 0) for value in values],
            ],
            fmt=_MARKERS[index % len(_MARKERS)],
            color=COLOURS[index % len(COLOURS)],
            markersize=4,
            capsize=2,
        )
    if reference is not None:
        axes.axvline(reference, color="grey", linestyle=":")
    axes.set_yticks(range(len(rows)), [plot_label(row) for row in rows])
    axes.set(xlabel=axis, ylim=(len(rows) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    if len(series) > 1:
        handles: Any = axes.containers
        labels = [plot_label(name) for name in series]
        figure.legend(handles, labels, loc="outside upper right", ncols=3, frameon=False)
    return figure
