"""`logikato play`."""

import contextlib
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..configs import parse_settings
from ..configs.loading import default_config
from ..errors import LogikatoError, require_extra
from ..languages import check_language, printable
from ..play.limits import OPEN_GAMES, Limits
from .options import Settings, rules_with

if TYPE_CHECKING:
    from ..play.hosts import Host

_HOST, _PORT, _DATA = "127.0.0.1", 8000, Path("logikato-play.sqlite")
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
    data: Annotated[Path, typer.Option(help="Where games are kept.")] = _DATA,
    host: Address = _HOST,
    port: Port = _PORT,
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
    if not terminal and (seat, seed) != (None, None):
        raise LogikatoError("--seat and --seed need --terminal; the page asks for the seat")
    if (terminal or replay) and open_games != OPEN_GAMES:
        raise LogikatoError("--open-games goes with neither --terminal nor --replay")
    if settings and not (config or terminal or replay):
        raise LogikatoError("--set needs a config, as in: logikato play CONFIG --set rounds=2")
    if replay and data != _DATA:
        raise LogikatoError("--data has no effect with --replay")
    if terminal and (host, port) != (_HOST, _PORT):
        raise LogikatoError("an address has no effect with --terminal")
    if terminal:
        return _in_terminal(
            config or default_config(), settings, agent or [], seat, seed, language, data
        )
    with open_port(host, port) as listener:
        if replay:
            return _replay(replay, settings, agent or [], language, listener, browser)
        _in_browser(config, settings, agent or [], language, data, listener, browser, open_games)


def open_port(host: str, port: int) -> socket.socket:
    require_extra("play", "fastapi", "uvicorn")
    from ..play.server.web import listen

    return listen(host, port)


def serve(
    app: Any,
    listener: socket.socket,
    link: str = "",
    browser: bool = False,
    on_stop: Callable[[], None] = lambda: None,
) -> None:
    """Until Ctrl+C. `link` follows the server's address."""
    from ..play.server.web import Server, address_of

    _print_notices(app.state.hosts)
    url = address_of(listener) + link
    print(f"Serving {url} (Ctrl+C stops)", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        Server(app, on_stop).run([listener])


def _print_notices(hosts: Iterable["Host"]) -> None:
    for notice in dict.fromkeys(notice for host in hosts for notice in host.notices):
        print(f"notice: {printable(notice)}")


def _in_terminal(
    config: str,
    settings: list[str] | None,
    agents: list[str],
    seat: int | None,
    seed: int | None,
    language: str | None,
    data: Path,
) -> None:
    from ..encoding import load_game
    from ..play.storage.stored_games import open_for_playing
    from ..play.terminal import TerminalGame

    game = load_game(rules_with(config, settings))
    seed = secrets.randbits(63) if seed is None else seed
    sitting = TerminalGame(game, agents, seat or 0, seed, language or "en")
    _print_notices([sitting.host])
    with open_for_playing(data) as database:
        sitting.play(database)


def _in_browser(
    config: str | None,
    settings: list[str] | None,
    agents: list[str],
    language: str | None,
    data: Path,
    listener: socket.socket,
    browser: bool,
    open_games: int,
) -> None:
    from ..encoding import load_game
    from ..play.playable import browser_configs, playable_configs
    from ..play.server.lobby_app import lobby_app
    from ..play.server.room_registry import RoomRegistry
    from ..play.storage.stored_games import open_for_playing

    names = [config] if config else browser_configs()
    games = [load_game(rules_with(name, settings)) for name in names]
    playables = playable_configs(games, agents)
    with open_for_playing(data) as database:
        rooms = RoomRegistry(database, playables, Limits.for_open_games(open_games))
        print(f"Games are kept in {data}")
        serve(lobby_app(rooms, language), listener, "", browser, rooms.close)


def _replay(
    path: Path,
    settings: list[str] | None,
    agents: list[str],
    language: str | None,
    listener: socket.socket,
    browser: bool,
) -> None:
    from ..play.replays import read_replayable
    from ..play.server.replay_app import replay_app

    key, overrides = secrets.token_hex(16), parse_settings(settings or [])
    app = replay_app(read_replayable(path, **overrides), key, agents, language, **overrides)
    serve(app, listener, f"#key={key}", browser)
