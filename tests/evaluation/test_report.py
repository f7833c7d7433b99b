"""From a report's parts to text, CSV, JSON and HTML."""

import csv
import io

from logikato.evaluation.report import Heading, IntervalPlot, LinePlot, Table
from logikato.evaluation.report.as_json import json_ready
from logikato.evaluation.report.html import page
from logikato.evaluation.report.plots import draw
from logikato.evaluation.report.tidy import tidy_csv, tidy_rows
from logikato.evaluation.statistics import Between, Estimate, NoInterval

ROWS = [
    {"agent": "=a", "other": "x", "score": Estimate(0.5, 0.25, 0.75), "rating": None},
    {"agent": "=a", "other": "y", "score": NoInterval(1.0, "needs 2 runs")},
]


def test_a_table_leaves_out_the_columns_that_no_row_fills():
    table = Table(
        "", ROWS, {"against": "{other}", "rating": "{rating:.0f}", "score": "{score:.2f}"}
    )
    lines = [["x", "0.50 [0.25, 0.75]"], ["y", "1.00 [needs 2 runs]"]]
    assert table.as_text() == (["against", "score"], lines)


def test_a_label_can_be_spread_across_the_columns():
    table = Table("", ROWS, {"agent": "{agent}", "score": "{score.mean}"}, across="other")
    assert table.as_text() == (["agent", "x", "y"], [["=a", "0.5", "1.0"]])


def test_the_csv_has_each_figure_once_and_says_why_an_interval_is_missing():
    content = tidy_csv(tidy_rows(["A paragraph.", Table("", ROWS), Table("", ROWS[:1])]))
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        [
            "config",
            "method",
            "agent",
            "seed",
            "other",
            "metric",
            "mean",
            "low",
            "high",
            "no_interval",
        ],
        ["", "", "'=a", "", "x", "score", "0.5", "0.25", "0.75", ""],
        ["", "", "'=a", "", "y", "score", "1.0", "", "", "needs 2 runs"],
    ]


def test_json_keeps_bounds_and_reasons():
    assert json_ready([NoInterval(Between(1, 2), "why")]) == [
        {"mean": 1.5, "mean_bounds": [1, 2], "low": None, "high": None, "no_interval": "why"}
    ]


def test_users_text_stays_text_in_a_page():
    name = '<script>"{x}$\\frac$'
    dots = IntervalPlot(name, "x", {key: {name: Estimate(1, 0, 2)} for key in (name, "_b")})
    lines = LinePlot(name, "x", "y", {key: {1: 2.0} for key in (name, "_b")})
    html = page(name, [Heading(name), name, Table.plain(name, [name], [[name]]), dots, lines])
    assert "<script" not in html
    assert html.count("&lt;script&gt;&#34;{x}") == 9
    assert len(draw(dots).legends[0].texts) == 2
