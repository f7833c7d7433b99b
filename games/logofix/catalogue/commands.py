"""`logikato catalogue`: check, convert and extend LogoFix catalogues, and measure judges."""

import contextlib
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from ....cli.options import AsJson, Force, print_json
from ....configs.judges import CATALOGUE, judge_identity, register_judge
from ....errors import LogikatoError
from ....files import is_file, require_free
from ....languages import check_language
from .files import is_yaml, load_catalogue, save_catalogue
from .model import Catalogue

app = typer.Typer(help="Check, convert and extend LogoFix catalogues.", no_args_is_help=True)

_LISTED_PAIRS = 20
_JUDGE_HELP = "catalogue, model,name=NAME,url=URL, or module:function from prompt to reply."

Scale = Annotated[
    str | None, typer.Option(help="The table's ratings for no and yes, such as 1-5 or 0-100.")
]
File = Annotated[
    Path | None, typer.Argument(help="A CSV, TSV, xlsx or YAML file; else the built-in catalogue.")
]
Source = Annotated[
    Path | None, typer.Option("--from", help="A catalogue file; else the built-in one.")
]
Target = Annotated[Path, typer.Argument(help="The file to write: .csv, .tsv, .xlsx or .yaml.")]


@app.command()
def check(file: File = None, scale: Scale = None) -> None:
    """Report a catalogue's size, its disputed share and its inseparable stones."""
    from ..rules.facts import facts_of  # Numba is slow to import.

    catalogue = _load(file, scale)
    print(_size(catalogue))
    print(
        f"clear yes: {catalogue.clear_yes.mean():.1%}, clear no: {catalogue.clear_no.mean():.1%}, "
        f"disputed: {catalogue.disputed.mean():.1%}"
    )
    for line in _origins(catalogue):
        print(line)
    _print_inseparable(catalogue)
    for games, separable_deals in (("the asking games", True), ("the children's games", False)):
        try:
            facts_of(catalogue, separable_deals=separable_deals)
        except LogikatoError as cause:
            print(f"{games} cannot be played: {cause}")


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(help="A CSV, TSV, xlsx or YAML file.")],
    target: Target,
    scale: Scale = None,
    force: Force = False,
) -> None:
    """Turn your table into a catalogue of shares, which a config can name without a scale."""
    _require_target(source, target, force)
    _save(_load(source, scale), target, None, force)


@app.command()
def export(
    target: Target,
    source: Source = None,
    language: Annotated[str, typer.Option(help="The language of a table: en or de.")] = "en",
    ids: Annotated[bool, typer.Option("--ids", help="Write ids in place of texts.")] = False,
    force: Force = False,
) -> None:
    """Write a catalogue to a file that you can edit."""
    check_language(language)
    if is_yaml(target) and (ids or language != "en"):
        flag = "--ids" if ids else "--language"
        raise LogikatoError(f"{flag} has no effect on YAML, which keeps ids and all languages")
    if ids and language != "en":
        raise LogikatoError("--language has no effect beside --ids")
    _require_target(source, target, force)
    _save(_load(source, None), target, None if ids else language, force)


@app.command("judge")
def measure_judge(
    judge: Annotated[str, typer.Argument(help=_JUDGE_HELP)],
    file: File = None,
    scale: Scale = None,
    questions: Annotated[int, typer.Option(help="At most so many, drawn at random.")] = 100,
    stones: Annotated[int, typer.Option(help="At most so many for each question.")] = 24,
    language: Annotated[str, typer.Option(help="Of the questions: en or de.")] = "en",
    seed: Annotated[int, typer.Option(help="Which questions and stones are drawn.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Measure a judge of open questions against a file's clear yeses and noes."""
    from ..questions.judges import make_judge
    from ..questions.labelling import measure

    with contextlib.redirect_stdout(sys.stderr):  # Notices must not get into the JSON.
        candidate = make_judge(register_judge(judge), load_catalogue())
        result = measure(candidate, _load(file, scale), questions, stones, language, seed)
    name = judge_identity(judge)
    if as_json:
        return print_json({"judge": name, **result})
    if result.get("replies", {}).get("served"):
        name += f" ({result['replies']['served']})"
    print(f"{name} ruled on {result['ruled']} of {result['questions']} questions")
    for reason, count in result["refused"].items():
        print(f"  no ruling on {count}: {reason}")
    if result["ruled"]:
        print(f"accuracy on {result['cells']:,} clear cells: {result['accuracy']}; chance is 0.5")
        print(f"  on yeses {result['on_yeses']:.3f}, on noes {result['on_noes']:.3f}")
        for text, share in result["worst"].items():
            print(f"  only {share:.2f} on {text}")
    if file is None:
        print("The built-in catalogue is model-labelled; people's ratings are a better test.")


@app.command()
def extend(
    target: Annotated[Path, typer.Argument(help="The .yaml file to write.")],
    judge: Annotated[str, typer.Option(help=_JUDGE_HELP)],
    stone: Annotated[list[str] | None, typer.Option(help="A name; may be repeated.")] = None,
    question: Annotated[list[str] | None, typer.Option(help="May be repeated.")] = None,
    source: Source = None,
    scale: Scale = None,
    force: Force = False,
) -> None:
    """Let a judge label new stones or questions. They are marked as model-labelled."""
    from ..questions.judges import make_judge
    from ..questions.labelling import extended

    if not stone and not question:
        raise LogikatoError("name what to add: --stone NAME or --question TEXT")
    if not is_yaml(target):
        raise LogikatoError(
            f"{target} must be a .yaml file: a table cannot mark what a model labelled"
        )
    _require_target(source, target, force)
    catalogue = _load(source, scale)
    if judge == CATALOGUE:
        origin = "derived from the catalogue's other questions"
    else:
        origin = f"model-labelled by {judge_identity(judge)}"
    labeller = make_judge(register_judge(judge), catalogue)
    larger = extended(catalogue, labeller, origin, stone or [], question or [])
    _save(larger, target, None, force)
    print(*_origins(larger), sep="\n")


def _print_inseparable(catalogue: Catalogue) -> None:
    stones = catalogue.stones
    count = catalogue.inseparable.sum() // 2
    print(f"inseparable pairs of stones (never dealt together): {count:,}")
    # There may be millions, so only those that are listed are made.
    pairs = (
        f"  {stones[row]} / {stones[column]}"
        for row, flags in enumerate(np.triu(catalogue.inseparable))
        for column in np.flatnonzero(flags)
    )
    for pair in islice(pairs, _LISTED_PAIRS):
        print(pair)
    if count > _LISTED_PAIRS:
        print(f"  and {count - _LISTED_PAIRS:,} more")


def _require_target(source: Path | None, target: Path, force: bool) -> None:
    if source and is_file(source) and is_file(target) and target.samefile(source):
        raise LogikatoError(f"{target} is the file being read; choose another name")
    require_free(target, force)


def _load(file: Path | None, scale: str | None) -> Catalogue:
    catalogue = load_catalogue(file, scale)
    for notice in catalogue.notices:
        print(f"notice: {notice}")
    return catalogue


def _save(catalogue: Catalogue, target: Path, language: str | None, force: bool) -> None:
    save_catalogue(catalogue, target, language, overwrite=force)
    if not is_yaml(target):
        for line in _origins(catalogue):
            print(f"notice: a table does not mark its {line}")
    print(f"wrote {target}: {_size(catalogue)}")


def _size(catalogue: Catalogue) -> str:
    return f"{len(catalogue.stones):,} stones, {len(catalogue.questions):,} questions"


def _origins(catalogue: Catalogue) -> list[str]:
    """A line for each labeller, with how many stones or questions it labelled."""
    origins = {"stones": catalogue.stone_origins, "questions": catalogue.question_origins}
    return [
        f"{kind} {origin}: {count:,}"
        for kind in origins
        for origin, count in Counter(origins[kind].values()).items()
    ]
