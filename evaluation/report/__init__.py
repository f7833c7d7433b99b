"""Showing results, in the same way for every command.

A command turns its result into a list of parts: headings, paragraphs, tables and plots. The same
parts then go to the terminal (`cli.options.print_parts`), to `tidy.tidy_csv` and to `html.page`.
"""

from .parts import Heading, IntervalPlot, LinePlot, Part, Row, Table

__all__ = ["Heading", "IntervalPlot", "LinePlot", "Part", "Row", "Table"]
