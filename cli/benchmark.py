"""`logikato benchmark`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import TimeElapsedColumn

from ..errors import LogikatoError
from ..files import is_file
from .options import (
    AsJson,
    Exploitability,
    Methods,
    RayAddress,
    WorkerCount,
    print_json,
    print_table,
    workers_for,
)
from .progress import progress_bar, say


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
        int | None, typer.Option("--suite", help="1 or 2; by default that of --out, or else 2.")
    ] = None,
    methods: Methods = None,
    cross_play: Annotated[
        bool | None, typer.Option(help="Let the agents meet each other; by default, up to 8 do.")
    ] = None,
    exploitability: Exploitability = True,
) -> None:
    """Put agents on a fixed scale: the same deals and opponents for everyone.

    Writes results.json, results.csv and report.html. After an interruption, the same command
    goes on.
    """
    from ..evaluation.benchmark import suite, tables
    from ..evaluation.benchmark.run import benchmark as run
    from ..evaluation.runs import parse_methods

    options: dict[str, Any] = {
        "configs": [
            n for each in configs or [] for n in ([each] if is_file(each) else each.split(","))
        ],
        "suite": version,
        "methods": parse_methods(methods or []),
        "cross_play": cross_play,
        "exploitability": exploitability,
        "deals": (suite.QUICK_DEALS if quick else suite.DEALS) if deals is None else deals,
        "time_limit": suite.TIME_LIMIT if time_limit is None else time_limit,
    }
    if quick and deals is not None:
        raise LogikatoError("--quick has no effect beside --deals")
    with workers_for(workers, ray) as pool, _reporter() as report:
        result = run(
            agents or [], out, one_method=one_method, workers=pool, report=report, **options
        )
    if as_json:
        print_json(result)
        return
    for name, config in result["configs"].items():
        print_table(*tables.score_table(name, config))
        for table in (*tables.cross_play_of(name, config), *tables.regret_of(name, config)):
            print_table(*table)
    for table in tables.overview_tables(result):
        print_table(*table)
    print(tables.headline(result))
    print(f"saved results.json, results.csv and report.html in {result['folder']}")


@contextlib.contextmanager
def _reporter() -> Iterator[Any]:
    """Besides the progress, it says when an agent's forfeits begin."""
    from ..evaluation.benchmark.parts import RIVAL

    warned: set[tuple[str, str]] = set()

    def report(folder: Path, done: int, total: int, result: Any) -> None:
        parts = f"{done:,} of {total:,} parts"
        if result is None:
            show(done / total, parts)
            if done:
                say(f"resuming in {folder}: {parts} are done")
            return
        show(done / total, f"{parts}; {result.part.config}")
        for forfeit in () if result.part.opponent.startswith(RIVAL) else result.forfeits:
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
