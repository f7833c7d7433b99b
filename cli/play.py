"""`logikato play`."""

import contextlib
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..configs import parse_settings
from ..configs.loading import default_config
from ..errors import LogikatoError, require_extra
from ..languages import check_language, printable
from ..play.limits import OPEN_GAMES, Limits
from .options import Settings, rules_with

if TYPE_CHECKING:
    from fastapi import FastAPI

    from ..encoding import Game
    from ..play.hosts import Host

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000
_DEFAULT_DATA = Path("logikato-play.sqlite")
Address = Annotated[
    str, typer.Option("--host", help="The address to listen on; 0.0.0.0 lets other machines in.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
OpenGames = Annotated[int, typer.Option(min=1, max=100_000, help="The most games at once.")]


def play(
    config: Annotated[
        str | None,
        typer.Argument(metavar="[CONFIG]", help="A config name or YAML file; else all configs."),
    ] = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(help="An agent or run folder to play against; may be repeated."),
    ] = None,
    settings: Settings = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play in text.")] = False,
    replay: Annotated[
        Path | None, typer.Option(help="Step through a records file or a data file instead.")
    ] = None,
    language: Annotated[str | None, typer.Option(help="en or de; else the browser's.")] = None,
    data: Annotated[Path, typer.Option(help="Where games are kept.")] = _DEFAULT_DATA,
    host: Address = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    open_games: OpenGames = OPEN_GAMES,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    seat: Annotated[int | None, typer.Option(help="Your seat, with --terminal.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**63 - 1, help="The deal, with --terminal.")
    ] = None,
) -> None:
    """Play against agents or other people, in the browser or the terminal."""
    check_language(language or "en")
    if replay and (terminal or config):
        raise LogikatoError("--replay goes with neither a config nor --terminal")
    if not terminal and (seat is not None or seed is not None):
        raise LogikatoError("--seat and --seed need --terminal; the page asks for the seat")
    if (terminal or replay) and open_games != OPEN_GAMES:
        raise LogikatoError("--open-games goes with neither --terminal nor --replay")
    if settings and not (config or terminal or replay):
        raise LogikatoError("--set needs a config, as in: logikato play CONFIG --set rounds=2")
    if replay and data != _DEFAULT_DATA:
        raise LogikatoError("--data has no effect with --replay")
    if terminal and (host != DEFAULT_HOST or port != DEFAULT_PORT):
        raise LogikatoError("an address has no effect with --terminal")

    agents = agent or []
    if terminal:
        (game,) = _load_games(config or default_config(), settings)
        return _play_in_terminal(game, agents, seat or 0, seed, language or "en", data)
    with open_port(host, port) as listener:
        if replay:
            return _serve_replays(listener, replay, settings, agents, language, browser)
        limits = Limits.for_open_games(open_games)
        _serve_lobby(
            listener, _load_games(config, settings), agents, language, data, limits, browser
        )


def open_port(host: str, port: int) -> socket.socket:
    """Return a socket that listens at `host` and `port`, if the extra `play` is installed."""
    require_extra("play", "fastapi", "uvicorn")
    from ..play.server.listening import listen

    return listen(host, port)


def serve(
    app: "FastAPI",
    listener: socket.socket,
    fragment: str = "",
    browser: bool = False,
    on_stop: Callable[[], None] = lambda: None,
) -> None:
    """Print the link to `app`, which ends in `fragment`, and serve it until Ctrl+C.

    With `browser`, the link is opened too. `on_stop` is called first when the server stops.
    """
    from ..play.server.listening import Server, address_of

    _print_notices(app.state.hosts)
    link = address_of(listener) + fragment
    print(f"Serving {link} (Ctrl+C stops)", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        Server(app, on_stop).run([listener])


def _print_notices(hosts: Iterable["Host"]) -> None:
    for notice in dict.fromkeys(notice for host in hosts for notice in host.notices):
        print(f"notice: {printable(notice)}")


def _load_games(config: str | None, settings: list[str] | None) -> list["Game"]:
    """The game of `config`. Without one, all that can be played in the browser."""
    from ..encoding import load_game
    from ..play.playable import browser_configs

    configs = [config] if config else browser_configs()
    return [load_game(rules_with(name, settings)) for name in configs]


def _play_in_terminal(
    game: "Game", agents: list[str], seat: int, seed: int | None, language: str, data: Path
) -> None:
    from ..play.storage.stored_games import open_for_playing
    from ..play.terminal import TerminalGame

    if seed is None:
        seed = secrets.randbits(63)
    terminal_game = TerminalGame(game, agents, seat, seed, language)
    _print_notices([terminal_game.host])
    with open_for_playing(data) as database:
        terminal_game.play(database)


def _serve_lobby(
    listener: socket.socket,
    games: list["Game"],
    agents: list[str],
    language: str | None,
    data: Path,
    limits: Limits,
    browser: bool,
) -> None:
    from ..play.playable import playable_configs
    from ..play.server.lobby_app import lobby_app
    from ..play.server.room_registry import RoomRegistry
    from ..play.storage.stored_games import open_for_playing

    playables = playable_configs(games, agents)
    with open_for_playing(data) as database:
        rooms = RoomRegistry(database, playables, limits)
        print(f"Games are kept in {data}")
        serve(lobby_app(rooms, language), listener, browser=browser, on_stop=rooms.close)


def _serve_replays(
    listener: socket.socket,
    path: Path,
    settings: list[str] | None,
    agents: list[str],
    language: str | None,
    browser: bool,
) -> None:
    from ..play.replays import read_replayable
    from ..play.server.replay_app import replay_app

    overrides = parse_settings(settings or [])
    records = read_replayable(path, **overrides)
    key = secrets.token_hex(16)
    serve(replay_app(records, key, agents, language, **overrides), listener, f"#key={key}", browser)
