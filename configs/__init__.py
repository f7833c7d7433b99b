"""One YAML file per variant, and their validated model."""

from .loading import ConfigLike, config_from_dict, config_names, load_config, parse_settings
from .model import Config, Training

__all__ = [
    "Config",
    "ConfigLike",
    "Training",
    "config_from_dict",
    "config_names",
    "load_config",
    "parse_settings",
]
