"""Unikato as a PettingZoo AEC env. docs/unikato.md describes it."""

from .aec import LogikatoEnv


class UnikatoEnv(LogikatoEnv):
    """A `LogikatoEnv` that plays Unikato only; by default the config `unikato`."""

    game_name = "unikato"


# The env needs no wrappers, so PettingZoo's two usual names give the same thing.
env = raw_env = UnikatoEnv
