"""Unikato as networks see it."""
