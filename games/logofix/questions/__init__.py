"""Questions in words: finding the one that a player typed, and judging open questions (L15)."""
