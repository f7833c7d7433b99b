"""Unikato as a PettingZoo AEC env. docs/unikato.md describes it."""

from .aec import LogikatoEnv


class UnikatoEnv(LogikatoEnv):
    """The config `unikato` or the one given, with keywords overriding its options."""

    game_name = "unikato"


# The env needs no wrappers, so PettingZoo's two usual names give the same thing.
env = raw_env = UnikatoEnv
