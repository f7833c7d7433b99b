"""`logikato benchmark`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import TimeElapsedColumn

from .options import Agents, AsJson, RayAddress, WorkerCount, print_json, print_table, workers_for
from .progress import progress_bar, say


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
    from ..evaluation.benchmark import suite, tables
    from ..evaluation.benchmark.run import benchmark as run

    options: dict[str, Any] = {
        "configs": [name for each in configs or [] for name in each.split(",")],
        "deals": (suite.QUICK_DEALS if quick else suite.DEALS) if deals is None else deals,
        "time_limit": suite.TIME_LIMIT if time_limit is None else time_limit,
    }
    with workers_for(workers, ray) as pool, _reporter() as report:
        result = run(agents, out, one_method=one_method, workers=pool, report=report, **options)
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
def _reporter() -> Iterator[Any]:
    """Besides the progress, it says when an agent's forfeits begin."""
    warned: set[tuple[str, str]] = set()

    def report(folder: Path, done: int, total: int, result: Any) -> None:
        parts = f"{done:,} of {total:,} parts"
        if result is None:
            show(done / total, parts)
            if done:
                say(f"resuming in {folder}: {parts} are done")
            return
        show(done / total, f"{parts}; {result.part.config}")
        for forfeit in result.forfeits:
            if (result.part.agent, forfeit.kind) not in warned:
                warned.add((result.part.agent, forfeit.kind))
                say(f"{result.part.agent} forfeits in {result.part.config}: {forfeit.message}")

    try:
        # Parts differ too much in length to tell the time that remains.
        with progress_bar(TimeElapsedColumn()) as show:
            yield report
    except KeyboardInterrupt:
        say("stopped; the same command goes on from here")
        raise typer.Exit(130) from None
