"""`logikato benchmark`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import TimeElapsedColumn

from ..errors import LogikatoError
from ..files import is_file
from ..language_models.errors import ModelError
from .options import (
    AsJson,
    Exploitability,
    Methods,
    RayAddress,
    WorkerCount,
    print_json,
    print_parts,
    workers_for,
)
from .progress import progress_bar, say

if TYPE_CHECKING:
    from ..evaluation.benchmark.parts import PartResult


def benchmark(
    agents: Annotated[
        list[str] | None,
        typer.Argument(metavar="AGENT...", help="Names, run folders, SB3 .zips or module:factory."),
    ] = None,
    configs: Annotated[
        list[str] | None,
        typer.Option(
            "--config", help="A name or YAML file; may be repeated. By default the suite's."
        ),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Only the first few deals.")] = False,
    deals: Annotated[int | None, typer.Option(help="Deals a pairing; by default 1,000.")] = None,
    time_limit: Annotated[
        float | None, typer.Option(help="Seconds for a move, or it forfeits; by default 10.")
    ] = None,
    one_method: Annotated[
        bool, typer.Option("--runs", help="The agents are training runs of one method.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(help="The folder for results; by default a new one in runs/.")
    ] = None,
    as_json: AsJson = False,
    workers: WorkerCount = None,
    ray: RayAddress = None,
    version: Annotated[
        int | None, typer.Option("--suite", help="By default that of --out, or else the newest.")
    ] = None,
    methods: Methods = None,
    cross_play: Annotated[
        bool | None, typer.Option(help="Let the agents meet each other; by default, up to 8 do.")
    ] = None,
    exploitability: Exploitability = None,
) -> None:
    """Put agents on a fixed scale: the same deals and opponents for everyone.

    Writes results.json, results.csv and report.html. After an interruption, the same command
    goes on.
    """
    from ..evaluation.benchmark import report, run, suite
    from ..evaluation.runs import parse_methods

    if quick and deals is not None:
        raise LogikatoError("--quick has no effect beside --deals")
    if deals is None:
        deals = suite.QUICK_DEALS if quick else suite.DEALS
    config_names = []
    for word in configs or []:
        config_names += [word] if is_file(word) else word.split(",")

    # Parts differ too much in length to tell the time that remains.
    with workers_for(workers, ray) as pool, progress_bar(TimeElapsedColumn()) as show:
        try:
            result = run.benchmark(
                agents or [],
                out,
                configs=config_names,
                deals=deals,
                time_limit=suite.TIME_LIMIT if time_limit is None else time_limit,
                one_method=one_method,
                workers=pool,
                report=_Reporter(show),
                suite=version,
                methods=parse_methods(methods or []),
                cross_play=cross_play,
                exploitability=exploitability,
            )
        except KeyboardInterrupt:
            say("stopped; the same command goes on from here")
            raise typer.Exit(130) from None
        except ModelError:
            say("stopped; finished parts are kept, and the same command goes on from them")
            raise
    if as_json:
        print_json(result)
        return
    # The overview comes last, where it stays in sight.
    print_parts(
        [*report.config_sections(result), *report.overview(result), report.headline(result)]
    )
    print(f"saved results.json, results.csv and report.html in {result['folder']}")


class _Reporter:
    """Shows the progress with `show(share, text)`, and says when an agent's forfeits begin."""

    def __init__(self, show: Callable[[float, str], None]) -> None:
        self._show = show
        self._told: set[tuple[str, str]] = set()

    def __call__(self, folder: Path, done: int, total: int, result: "PartResult | None") -> None:
        progress = f"{done:,} of {total:,} parts"
        if result is None:
            self._show(done / total, progress)
            if done:
                say(f"resuming in {folder}: {progress} are done")
            return
        part = result.part
        self._show(done / total, f"{progress}; {part.config}")
        for forfeit in result.forfeits:
            if not part.is_cross_play and (part.agent, forfeit.kind) not in self._told:
                self._told.add((part.agent, forfeit.kind))
                say(f"{part.agent} forfeits in {part.config}: {forfeit.message}")
