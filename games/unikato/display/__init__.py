"""Unikato for people and language models: as text, as a picture, and on the page."""

from pathlib import Path

from ....phrases import Phrasebook

PHRASES = Phrasebook(Path(__file__).parent / "phrases")
