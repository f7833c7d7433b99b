"""Arguments and printing that several commands share."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..configs import Config, load_config, parse_settings

ConfigName = Annotated[
    str, typer.Argument(metavar="CONFIG", help="A config name (see `logikato list`) or YAML file.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a config option; may be repeated."),
]


def config_with(name: str, settings: list[str] | None) -> Config:
    return load_config(name, **parse_settings(settings or []))


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are shown as they are, never read as markup."""
    table = Table(title=Text(title), title_justify="left", title_style="bold", box=None)
    for column in columns:
        table.add_column(Text(column), overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    console.width = console.width if console.is_terminal else 160
    console.print(table)
    console.print()
