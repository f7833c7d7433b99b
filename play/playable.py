"""The configs and agents that a server was started with. A request can only choose among them."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..agents import roster
from ..agents.entries import newest_generations
from ..configs.judges import MODEL, judge_identity
from ..encoding import Game
from ..errors import LogikatoError
from ..games import game_specs
from .hosts import Host, host_of
from .opponents import Opponent


class PlayableConfig(NamedTuple):
    """A config's host, the agents that people may choose, and the one chosen at first."""

    host: Host
    opponents: dict[str, Opponent]
    favourite: str = ""


def playable_configs(
    games: Sequence[Game], agents: Sequence[str] = ()
) -> dict[str, PlayableConfig]:
    """Each config with its shipped agents, and with those of `agents` that can play it."""
    hosts = [page_host(game) for game in games]
    given = {name: _where_it_plays(agent, games) for name, agent in _named(agents, games).items()}
    playables = {}
    for game, host in zip(games, hosts, strict=True):
        config = game.config.name
        own = {name: fitting[config] for name, fitting in given.items() if config in fitting}
        opponents = own | {name: each for name, each in _shipped(game).items() if name not in own}
        favourite = next(name for name in (*own, "baseline", *opponents) if name in opponents)
        playables[config] = PlayableConfig(host, opponents, favourite)
    return playables


def browser_configs() -> list[str]:
    """The named configs of the games that can be played in the browser."""
    specs = (spec for spec in game_specs() if spec.has("host") and spec.page_folder)
    return sorted(name for spec in specs for name in spec.config_files())


def page_host(game: Game) -> Host:
    """The game's host; refuses a game that cannot be played in the browser."""
    host = host_of(game)
    if game.spec.page_folder is None:
        raise game.spec.lacks("page_folder", "page for the browser")
    return host


def short_name(agent: str) -> str:
    """An agent's name without the folders that lead to it, or a model's address."""
    if agent.startswith(f"{MODEL},"):
        return judge_identity(agent)
    return Path(agent.partition(",")[0]).name + "".join(agent.partition(",")[1:]) or agent


def _named(agents: Sequence[str], games: Sequence[Game]) -> dict[str, str]:
    shipped = {name for game in games for name in roster(game)}
    named: dict[str, str] = {}
    for agent in dict.fromkeys(agents):
        name, copies = short_name(agent), 1
        while name in named or (name in shipped and name != agent):
            copies += 1
            name = f"{short_name(agent)} ({copies})"
        named[name] = agent
    return named


def _shipped(game: Game) -> dict[str, Opponent]:
    opponents, entries = {}, roster(game)
    for name, number in newest_generations(entries).items():
        del entries[f"{name}-{number}"]  # it is on offer under its plain name
    for name, entry in entries.items():
        try:
            opponents[name] = Opponent(name, game, entry.description)
        except LogikatoError as error:
            warnings.warn(f"{name} is not offered for {game.config.name}: {error}", stacklevel=1)
    return opponents


def _where_it_plays(agent: str, games: Sequence[Game]) -> dict[str, Opponent]:
    if len(games) == 1:
        return {games[0].config.name: Opponent(agent, games[0])}
    fitting, errors = {}, []
    for game in games:
        try:
            # Trying it on other rules than its own is our idea, so that earns no warning.
            with warnings.catch_warnings(action="ignore"):
                fitting[game.config.name] = Opponent(agent, game)
        except Exception as error:
            errors.append(error)
    if not fitting:
        raise LogikatoError(f"the agent {agent} can play no config: {errors[-1]}")
    return fitting
