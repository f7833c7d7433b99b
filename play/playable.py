"""The configs and agents that a server was started with. A request can only choose among them."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..agents import roster
from ..agents.entries import newest_generations
from ..configs.judges import judge_identity, names_a_model
from ..encoding import Game
from ..errors import LogikatoError
from ..games import game_specs
from .hosts import Host, host_of
from .opponents import Opponent


class PlayableConfig(NamedTuple):
    """A config that a server offers.

    Attributes:
        host: The game's host.
        opponents: The agents that people may choose, by the names that they are shown.
        favourite: The name of the agent that the user started the server with, if any.
        may_resign: Whether people may give up a game.
    """

    host: Host
    opponents: dict[str, Opponent]
    favourite: str = ""
    may_resign: bool = True

    @property
    def levels(self) -> dict[str, str]:
        """The opponents' names for "easy", "medium" and "hard", as far as they are on offer."""
        levels = self.host.levels().items()
        return {level: agent for level, agent in levels if agent in self.opponents}


def playable_configs(
    games: Sequence[Game], agents: Sequence[str] = ()
) -> dict[str, PlayableConfig]:
    """Return `games` by config name, with their shipped agents and those of `agents` that fit."""
    playables = {game.config.name: PlayableConfig(page_host(game), {}) for game in games}
    for name, agent in _by_unique_name(agents, games).items():
        for opponent in _opponents_where_it_fits(agent, games):
            playables[opponent.game.config.name].opponents[name] = opponent
    return {config: _with_shipped_agents(playable) for config, playable in playables.items()}


def browser_configs() -> list[str]:
    """Return the names of all configs that can be played in the browser."""
    specs = (spec for spec in game_specs() if spec.has("host") and spec.page_folder)
    return sorted(name for spec in specs for name in spec.config_files())


def page_host(game: Game) -> Host:
    """Return the host of `game`, or raise if the game cannot be played in the browser."""
    host = host_of(game)
    if game.spec.page_folder is None:
        raise game.spec.lacks("page_folder", "page for the browser")
    return host


def short_name(agent: str) -> str:
    """Return how `agent` is shown: without the folders that lead to it, or a model's address."""
    if names_a_model(agent):
        return judge_identity(agent)
    name, comma, options = agent.partition(",")
    last_part = Path(name).name or name  # The path "." has no last part.
    return last_part + comma + options


def _by_unique_name(agents: Sequence[str], games: Sequence[Game]) -> dict[str, str]:
    """A run folder called `greedy` becomes "greedy (2)", so that it hides no shipped agent."""
    shipped = {name for game in games for name in roster(game)}
    named: dict[str, str] = {}
    for agent in dict.fromkeys(agents):
        name = short_name(agent)
        copies = 1
        while name in named or (name in shipped and name != agent):
            copies += 1
            name = f"{short_name(agent)} ({copies})"
        named[name] = agent
    return named


def _opponents_where_it_fits(agent: str, games: Sequence[Game]) -> list[Opponent]:
    if len(games) == 1:
        return [Opponent(agent, games[0])]
    opponents = []
    for game in games:
        try:
            # The user did not ask for these rules, so a warning that they differ would be noise.
            with warnings.catch_warnings(action="ignore"):
                opponents.append(Opponent(agent, game))
        except Exception as error:
            last_error = error
    if not opponents:
        raise LogikatoError(f"the agent {agent} can play no config: {last_error}")
    return opponents


def _with_shipped_agents(playable: PlayableConfig) -> PlayableConfig:
    game = playable.host.game
    opponents = dict(playable.opponents)
    entries = roster(game)
    for name, number in newest_generations(entries).items():
        del entries[f"{name}-{number}"]  # It is on offer under its plain name.
    for name, entry in entries.items():
        try:
            opponents.setdefault(name, Opponent(name, game, entry.description))
        except LogikatoError as error:
            warnings.warn(f"{name} is not offered for {game.config.name}: {error}", stacklevel=1)
    favourite = next(iter(playable.opponents), "")
    return PlayableConfig(playable.host, opponents, favourite)
