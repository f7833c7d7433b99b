"""Scripted, exact, search and learned players."""
