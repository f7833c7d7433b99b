"""Finding the catalogue's question that a player has typed."""
