"""Questions in a player's own words (L15): the moves, the judges, and what they achieve."""
