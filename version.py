"""The release's number, apart from the package's `__init__`, which imports the games."""

__version__ = "0.3.0"
