"""Game records: their file format, replaying them, and turning them into arrays."""

from .record import Record, check, check_all, config_of, read_records, replay, write_records

__all__ = ["Record", "check", "check_all", "config_of", "read_records", "replay", "write_records"]
