"""Catalogues as tables, the way people really keep them.

`csv_format` and `xlsx_format` turn a file into rows of text. `layout` finds the header and what
each column holds, `wide_form` or `long_form` lines the cells up by stone and question, and
`answers` makes a catalogue of them. `cells` says what one cell means.
"""
