"""Showing results: as tables in the terminal, as CSV, as HTML and as plots."""
