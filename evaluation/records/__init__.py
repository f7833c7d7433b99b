"""Game records: their file format, replaying them, and turning them into arrays."""

from .files import read_records, write_records
from .record import Record, check, check_all, config_of, replay

__all__ = ["Record", "check", "check_all", "config_of", "read_records", "replay", "write_records"]
