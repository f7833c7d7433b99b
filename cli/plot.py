"""`logikato plot`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import LogikatoError
from ..files import require_free
from .options import Force, Methods


def plot(
    runs: Annotated[
        list[str] | None,
        typer.Argument(metavar="RUN...", help="Run folders, or folders of runs such as a sweep's."),
    ] = None,
    methods: Methods = None,
    out: Annotated[Path, typer.Option(help="A .png, .svg or .pdf file.")] = Path("curves.png"),
    against: Annotated[
        list[str] | None, typer.Option(help="Only this opponent's panels; may be repeated.")
    ] = None,
    minutes: Annotated[bool, typer.Option("--minutes", help="Over time, not steps.")] = False,
    force: Force = False,
) -> None:
    """Draw learning curves. Runs that differ only in their seed share a line and a 95% band."""
    from ..evaluation import curves
    from ..evaluation.runs import parse_methods

    if not runs and not methods:
        raise LogikatoError("name at least one run folder, or a --method")
    require_free(out, force)
    named = parse_methods(methods or [])
    taken = {Path(run) for members in named.values() for run in members}
    named |= curves.methods_of(runs or [], without=taken)
    curves.plot(named, out, "minutes" if minutes else "steps", against or [])
    print(f"wrote {out}")
