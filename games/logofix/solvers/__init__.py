"""Exact play: the fewest noes, the duel's equilibrium, and the race for the chip."""
