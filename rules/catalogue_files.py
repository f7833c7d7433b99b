"""Loading a catalogue from any supported file."""

from pathlib import Path

from ..errors import LogikatoError
from ..files import read_text
from .catalogue import Catalogue
from .catalogue_yaml import built_in_catalogue, parse_yaml

MAX_FILE_BYTES = 256 * 2**20


def load_catalogue(path: str | Path | None = None, scale: str | None = None) -> Catalogue:
    """The built-in catalogue, or the one in `path`."""
    if path is None:
        if scale is not None:
            raise LogikatoError("a scale applies only to a table; name its file")
        return built_in_catalogue()
    return parse_yaml(read_text(path, "catalogue", MAX_FILE_BYTES))
