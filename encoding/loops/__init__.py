"""Compiled loops over arrays of states. Each is a template that is copied for every game."""
