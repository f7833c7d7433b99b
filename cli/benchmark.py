"""`logikato benchmark`."""

import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from .evaluate import Agents, AsJson, RayAddress, WorkerCount, print_json, workers_for
from .options import print_table


def benchmark(
    agents: Agents,
    configs: Annotated[
        list[str] | None,
        typer.Option("--config", help="Only these; may be repeated. By default all that fit."),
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
) -> None:
    """Put agents on a fixed scale: the same deals and opponents for everyone.

    Writes results.json and report.html. After an interruption, the same command goes on.
    """
    from ..evaluation import benchmark_tables as tables
    from ..evaluation import suite
    from ..evaluation.benchmark import benchmark as run

    with workers_for(workers, ray) as pool, _progress() as report:
        result = run(
            agents, out, configs=[name for each in configs or [] for name in each.split(",")],
            deals=(suite.QUICK_DEALS if quick else suite.DEALS) if deals is None else deals,
            time_limit=suite.TIME_LIMIT if time_limit is None else time_limit,
            one_method=one_method, workers=pool, report=report,
        )  # fmt: skip
    if as_json:
        print_json(result)
        return
    for name, config in result["configs"].items():
        for table in (tables.score_table(name, config), *tables.regret_of(name, config)):
            print_table(*table)
    for table in tables.overview_tables(result):
        print_table(*table)
    print(tables.headline(result))
    print(f"saved results.json and report.html in {result['folder']}")


@contextlib.contextmanager
def _progress() -> Iterator[Any]:
    """A bar on a terminal; in a log, a line every ten seconds. Says when forfeits begin."""
    console, printed, warned = Console(stderr=True), time.monotonic(), set()
    columns = BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(
        *columns, TextColumn("{task.description}", markup=False), console=console,
        disable=not console.is_terminal, transient=True,
    )  # fmt: skip
    task = bar.add_task("starting", total=None)

    def report(folder: Path, done: int, total: int, result: Any) -> None:
        nonlocal printed
        bar.update(task, completed=done, total=total)
        if result is None:
            if done:
                _say(f"resuming in {folder}: {done:,} of {total:,} parts are done")
            return
        bar.update(task, description=result.part.config)
        for forfeit in result.forfeits:
            if (result.part.agent, forfeit.kind) not in warned:
                warned.add((result.part.agent, forfeit.kind))
                _say(f"{result.part.agent} forfeits in {result.part.config}: {forfeit.message}")
        if bar.disable and time.monotonic() - printed > 10:
            printed = time.monotonic()
            _say(f"{done:,} of {total:,} parts; {result.part.config}")

    try:
        with contextlib.nullcontext() if bar.disable else bar:
            yield report
    except KeyboardInterrupt:
        _say("stopped; the same command goes on from here")
        raise typer.Exit(130) from None


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def add_commands(app: typer.Typer) -> None:
    app.command()(benchmark)
