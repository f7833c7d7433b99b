"""`logikato plot`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import LogikatoError
from ..files import write_outputs
from .options import Force, Methods


def plot(
    runs: Annotated[
        list[str] | None,
        typer.Argument(metavar="RUN...", help="Curve files, run folders, or folders of runs."),
    ] = None,
    methods: Methods = None,
    out: Annotated[Path, typer.Option(help="A .png, .svg or .pdf file.")] = Path("curves.png"),
    against: Annotated[
        list[str] | None, typer.Option(help="Only this opponent's panels; may be repeated.")
    ] = None,
    minutes: Annotated[bool, typer.Option("--minutes", help="Over time, not steps.")] = False,
    seeds: Annotated[bool, typer.Option("--seeds", help="Also draw each single run.")] = False,
    csv: Annotated[Path | None, typer.Option(help="Also write the plotted numbers here.")] = None,
    force: Force = False,
) -> None:
    """Draw learning curves. Runs that differ only in their seed share a line and a 95% band."""
    from ..evaluation.report.tidy import tidy_csv
    from ..evaluation.runs import parse_methods, plots

    if not runs and not methods:
        raise LogikatoError("name at least one curve file or run folder, or a --method")
    if csv and csv.resolve() == out.resolve():
        raise LogikatoError("--csv and --out name the same file")
    axis: plots.Axis = "minutes" if minutes else "steps"
    runs_by_method = plots.read_methods(runs or [], parse_methods(methods or []))
    curves = plots.curves_of(runs_by_method, axis, against or [])
    outputs = {out: plots.picture(curves, out, axis, seeds)}
    if csv:
        outputs[csv] = tidy_csv(plots.plotted_rows(curves, axis, seeds))
    write_outputs(outputs, force)
    print(f"wrote {' and '.join(map(str, outputs))}")
