"""A report as one HTML page: without scripts or other files, and with all text escaped."""

import base64
import io
from collections.abc import Iterable

import jinja2

from .parts import IntervalPlot, LinePlot, Part
from .plots import draw

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)


def page(title: str, parts: Iterable[Part]) -> str:
    """Return the HTML of a page with this `title` that shows `parts` in their order."""
    return _TEMPLATES.get_template("page.html").render(title=title, parts=parts, as_svg=_as_svg)


def _as_svg(plot: IntervalPlot | LinePlot) -> str:
    content = io.BytesIO()
    draw(plot).savefig(content, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(content.getvalue()).decode()
