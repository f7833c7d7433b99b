"""Arguments and printing that several commands share."""

import contextlib
import glob
import json
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..configs import Config, load_config
from ..configs.loading import is_training_option, read_settings
from ..errors import LogikatoError

if TYPE_CHECKING:
    from ..evaluation.workers import Workers

ConfigName = Annotated[
    str, typer.Argument(metavar="CONFIG", help="A config name (see `logikato list`) or YAML file.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a config option; may be repeated."),
]
Agents = Annotated[
    list[str],
    typer.Argument(metavar="AGENT...", help="Names, run folders, SB3 .zips or module:factory."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of text.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the output file if it exists.")]
Methods = Annotated[
    list[str] | None,
    typer.Option(
        "--method",
        metavar="NAME=RUN,...",
        help="Runs of one method, as folders or patterns; may be repeated.",
    ),
]
Exploitability = Annotated[
    bool | None,
    typer.Option(help="Measure it, which takes many moves; by default not for language models."),
]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", help="Processes to work at once; by default 1.")
]
RayAddress = Annotated[
    str | None, typer.Option("--ray", metavar="ADDRESS", help="Work on this Ray cluster.")
]
Steps = Annotated[int | None, typer.Option(help="Stop after this many of the learner's moves.")]
Minutes = Annotated[float | None, typer.Option(help="Stop after this much training time.")]
Policy = Annotated[
    str | None, typer.Option(help="scoring (the default), mlp, relational or module:Class.")
]
EncodingName = Annotated[
    str | None, typer.Option("--encoding", help="packed, aligned or tokens; else the policy's own.")
]
Init = Annotated[
    str | None, typer.Option(help="Start from this trained agent, run folder, weights or .zip.")
]


def with_flags(settings: list[str] | None, **flags: str | None) -> list[str]:
    """Return `settings` with those `flags` that were given, which are training options of text."""
    quoted = [
        f"{key}={json.dumps(value, ensure_ascii=False)}"
        for key, value in flags.items()
        if value is not None
    ]
    return [*(settings or []), *quoted]


def config_with(name: str, settings: list[str] | None) -> Config:
    """Load the config `name`, overridden by the words that followed `--set`."""
    return load_config(name, **read_settings(settings or []))


def rules_with(name: str, settings: list[str] | None) -> Config:
    """Like `config_with`, for a command that trains nothing."""
    config = config_with(name, settings)
    for key in filter(is_training_option, read_settings(settings or [])):
        raise LogikatoError(f"--set {key} has no effect without training; leave it out")
    return config


def command_line() -> str:
    """The running command, as it could be typed again."""
    return shlex.join(["logikato", *sys.argv[1:]])


def default_folder(name: str, *, new: bool) -> Path:
    """`runs/NAME-n` with the highest number so far, or with the next one if it is to be `new`."""
    stem = f"{Path(name).name}-"
    endings = (path.name[len(stem) :] for path in Path("runs").glob(f"{glob.escape(stem)}*"))
    latest = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    return Path("runs") / f"{stem}{latest + 1 if new else max(latest, 1)}"


@contextlib.contextmanager
def workers_for(count: int | None, ray: str | None) -> Iterator["Workers"]:
    """Gives `count` processes, or those of the cluster at `ray`.

    Meanwhile, what an agent or Ray prints goes to standard error, and not into the JSON.
    """
    from ..evaluation.workers import Workers

    with contextlib.redirect_stdout(sys.stderr), Workers(count, ray) as workers:
        yield workers


def print_json(result: object) -> None:
    """Print `result` for `--json`."""
    from ..evaluation.report.as_json import json_text

    print(json_text(result), end="")


def print_parts(parts: Iterable[object]) -> None:
    """Print the paragraphs and tables of a report. Headings and plots are for the HTML page."""
    from ..evaluation import report

    for part in parts:
        if isinstance(part, str):
            print(part)
        elif isinstance(part, report.Table) and part.rows and part.columns:
            print_table(part.title, *part.as_text())


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print `rows` under the headings `columns`. No cell is read as markup."""
    table = Table(title=Text(title), title_justify="left", title_style="bold", box=None)
    for column in columns:
        table.add_column(Text(column), overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 160
    console.print(table)
    console.print()
