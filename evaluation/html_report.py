"""Parts of a self-contained HTML report: no script, no other file, and all text escaped."""

import base64
import html
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from .statistics import Estimate

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "osD^vP"
_LABEL_LENGTH = 44
_SHORT_CELL = 28  # characters, enough for an estimate; such cells do not wrap

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccc }
.table { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; padding-bottom: .25rem; white-space: nowrap }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #e4e4e4 }
td:not(.long) { white-space: nowrap }
img { max-width: 100%; height: auto; display: block; margin: 1rem 0 }
"""


class Html(str):
    """Markup that is safe as it is. Any other text is escaped on its way into a page."""


def escaped(text: object) -> Html:
    return text if isinstance(text, Html) else Html(html.escape(str(text)))


def heading(text: str, level: int = 2) -> Html:
    return Html(f"<h{level}>{escaped(text)}</h{level}>")


def paragraph(text: str) -> Html:
    return Html(f"<p>{escaped(text)}</p>")


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    """Takes the same arguments as the command's `print_table`."""
    head = "".join(f'<th scope="col">{escaped(column)}</th>' for column in columns)
    body = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    return Html(
        f'<div class="table"><table><caption>{escaped(title)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>"
    )


def _cell(content: object) -> str:
    wrapped = ' class="long"' if len(str(content)) > _SHORT_CELL else ""
    return f"<td{wrapped}>{escaped(content)}</td>"


def picture(figure: Figure, description: str) -> Html:
    """A Matplotlib figure, embedded. `description` is what a screen reader says."""
    content = io.BytesIO()
    figure.savefig(content, format="svg", metadata={"Date": None})
    source = "data:image/svg+xml;base64," + base64.b64encode(content.getvalue()).decode()
    return Html(f'<img alt="{escaped(description)}" src="{source}">')


def page(title: str, parts: Iterable[object], language: str = "en") -> str:
    body = "\n".join(escaped(part) for part in parts)
    return (
        f'<!doctype html>\n<html lang="{escaped(language)}"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escaped(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body><main>{heading(title, 1)}\n{body}\n</main></body></html>\n"
    )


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
