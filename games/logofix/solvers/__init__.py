"""Exact asking: the fewest noes, and the race for the chip."""
