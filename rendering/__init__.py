"""A seat's view as text or picture."""
