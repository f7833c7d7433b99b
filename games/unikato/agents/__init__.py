"""Unikato's scripted and searching players, and its trained weights."""
