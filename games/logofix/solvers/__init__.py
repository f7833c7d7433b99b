"""Searches for the best questions on one grid.

A set of stones is a bit mask over the grid's positions. A *split* is the set for which a question
is ruled yes. The searches count their work in splits looked at, never in time, so that a grid gets
the same answer on every machine.
"""
