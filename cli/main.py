"""The command's entry point. Each command imports what is slow only when it runs."""

import io
import sys
import warnings
from typing import Annotated

import typer

from ..errors import LogikatoError
from ..games import game_specs
from ..version import __version__
from . import study
from .benchmark import benchmark
from .compile import compile_all
from .evaluate import evaluate, replay
from .listing import list_all
from .play import play
from .plot import plot
from .progress import say
from .stopping import stopped_by_signals
from .sweep import sweep
from .train import convert, exploit, train

_TITLES = ", ".join(spec.title for spec in game_specs())
app = typer.Typer(
    help=f"Board games for reinforcement learning: {_TITLES}.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"logikato {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


app.command("list")(list_all)
app.command("compile")(compile_all)
for _command in (train, exploit, convert, evaluate, replay, benchmark, sweep, plot, play):
    app.command()(_command)
app.add_typer(study.app, name="study")
for _spec in game_specs():
    for _name, _group in _spec.commands().items():
        app.add_typer(_group, name=_name)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    say(f"warning: {message}")


def main() -> None:
    """Run the command line. Bad input ends it with one line, and no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name that it cannot encode must not crash it.
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.showwarning = _show_warning
    try:
        with stopped_by_signals():
            app(prog_name="logikato")
    except (LogikatoError, OSError) as error:
        sys.exit(f"error: {error}")
