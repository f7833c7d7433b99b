"""Thousands of games stepped at once."""
