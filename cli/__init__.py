"""The `logikato` command: parsing and printing only."""
