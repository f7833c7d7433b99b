"""`logikato catalogue`: check and convert LogoFix catalogues."""

from pathlib import Path
from typing import Annotated

import typer

from ...cli.options import Force
from ...errors import LogikatoError
from ...files import is_file
from ...languages import check_language
from .catalogue.files import load_catalogue, save_catalogue
from .catalogue.model import Catalogue

app = typer.Typer(help="Check and convert LogoFix catalogues.", no_args_is_help=True)

_LISTED_PAIRS = 20

Scale = Annotated[
    str | None, typer.Option(help="The table's ratings for no and yes, such as 1-5 or 0-100.")
]
Target = Annotated[Path, typer.Argument(help="The file to write: .csv, .tsv, .xlsx or .yaml.")]


@app.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV, TSV, xlsx or YAML file; else the built-in one.")
    ] = None,
    scale: Scale = None,
) -> None:
    """Report a catalogue's size, its disputed share and its inseparable stones."""
    catalogue = _load(file, scale)
    typer.echo(_size(catalogue))
    typer.echo(
        f"clear yes: {catalogue.clear_yes.mean():.1%}, clear no: {catalogue.clear_no.mean():.1%}, "
        f"disputed: {catalogue.disputed.mean():.1%}"
    )
    count, pairs = catalogue.inseparable_pairs(_LISTED_PAIRS)
    typer.echo(f"inseparable pairs of stones (never dealt together): {count:,}")
    for first, second in pairs:
        typer.echo(f"  {first} / {second}")
    if count > len(pairs):
        typer.echo(f"  and {count - len(pairs):,} more")
    _report_playability(catalogue)


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(help="A CSV, TSV, xlsx or YAML file.")],
    target: Target,
    scale: Scale = None,
    force: Force = False,
) -> None:
    """Turn your table into a catalogue of shares, which a config can name without a scale."""
    _convert(source, target, scale, None, force)


@app.command()
def export(
    target: Target,
    source: Annotated[
        Path | None, typer.Option("--from", help="A catalogue file; else the built-in one.")
    ] = None,
    language: Annotated[str, typer.Option(help="The language of a table: en or de.")] = "en",
    ids: Annotated[bool, typer.Option("--ids", help="Write ids in place of texts.")] = False,
    force: Force = False,
) -> None:
    """Write a catalogue to a file that you can edit."""
    check_language(language)
    _convert(source, target, None, None if ids else language, force)


def _report_playability(catalogue: Catalogue) -> None:
    from .rules.facts import facts_of  # Numba is slow to import.

    for games, separable_deals in (("the asking games", True), ("the children's games", False)):
        try:
            facts_of(catalogue, separable_deals=separable_deals)
        except LogikatoError as cause:
            typer.echo(f"{games} cannot be played: {cause}")


def _convert(
    source: Path | None, target: Path, scale: str | None, language: str | None, force: bool
) -> None:
    catalogue = _load(source, scale)
    if source and is_file(target) and target.samefile(source):
        raise LogikatoError(f"{target} is the file being read; choose another name")
    save_catalogue(catalogue, target, language, overwrite=force)
    typer.echo(f"wrote {target}: {_size(catalogue)}")


def _load(file: Path | None, scale: str | None) -> Catalogue:
    catalogue = load_catalogue(file, scale)
    for notice in catalogue.notices:
        typer.echo(f"notice: {notice}")
    return catalogue


def _size(catalogue: Catalogue) -> str:
    return f"{len(catalogue.stones):,} stones, {len(catalogue.questions):,} questions"
