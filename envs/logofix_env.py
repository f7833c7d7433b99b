"""LogoFix as a PettingZoo AEC env. docs/logofix.md describes it."""

from .aec import LogikatoEnv


class LogoFixEnv(LogikatoEnv):
    """A `LogikatoEnv` that plays LogoFix only; by default the config `logofix`."""

    game_name = "logofix"


# The env needs no wrappers, so PettingZoo's two usual names give the same thing.
env = raw_env = LogoFixEnv
