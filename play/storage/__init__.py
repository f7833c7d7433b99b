"""The SQLite file in which a server keeps its games."""
