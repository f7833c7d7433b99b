"""Whether a repeated command asks for the sweep that a folder holds."""

from ...configs import Config, config_names, load_config
from ..runs.warm_start import with_design_of_init

# Training options that a shipped config has retuned since release 0.1.0, with their values then.
_RETUNED = {"epochs": 2, "pool_share": 0.3, "opening_share": 0.3}


def goes_on_with(saved: Config, asked: Config) -> bool:
    """A default that has changed since is no difference; the folder's own value holds."""
    if saved.name in config_names():
        usual = load_config(saved.name).training
        then = {
            key: value
            for key, value in saved.training
            if _RETUNED.get(key, ...) == value
            and getattr(asked.training, key) == getattr(usual, key)
        }
        if saved == load_config(asked, training=then):
            return True
    return saved == asked or saved == with_design_of_init(asked)
