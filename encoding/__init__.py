"""States as observations and views, action numbers and action features."""
