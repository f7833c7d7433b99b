"""`logikato sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..configs.yaml_text import parse_yaml
from ..errors import LogikatoError
from .options import (
    AsJson,
    EncodingName,
    Init,
    Minutes,
    Policy,
    RayAddress,
    Settings,
    Steps,
    WorkerCount,
    command_line,
    config_with,
    default_folder,
    print_json,
    print_parts,
    with_flags,
    workers_for,
)
from .progress import say


def sweep(
    configs: Annotated[
        list[str], typer.Argument(metavar="CONFIG...", help="Config names or YAML files.")
    ],
    grid: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B,...", help="Values to try for an option; may be repeated."),
    ] = None,
    seeds: Annotated[int, typer.Option(help="Runs for each combination.")] = 3,
    steps: Steps = None,
    minutes: Minutes = None,
    deals: Annotated[int, typer.Option(help="Deals to score each run on.")] = 500,
    settings: Settings = None,
    out: Annotated[
        Path | None, typer.Option(help="The sweep's folder; by default a new one in runs/.")
    ] = None,
    as_json: AsJson = False,
    workers: WorkerCount = None,
    ray: RayAddress = None,
    policy: Policy = None,
    encoding: EncodingName = None,
    init: Init = None,
) -> None:
    """Train every combination of a grid of options with several seeds, and rank them.

    After an interruption, the same command with the same --out goes on.
    """
    settings = with_flags(settings, policy=policy, encoding=encoding, init=init)
    # With one thread a run, a worker is a core, and the results do not depend on their number.
    loaded = [config_with(config, ["threads=1", *settings]) for config in configs]
    values = _parse_grid(grid or [])
    name = f"sweep-{loaded[0].name}" if len(loaded) == 1 else "sweep"
    folder = out or default_folder(name, new=True)
    # These load torch, so the arguments are read first.
    from ..training.sweep import run
    from ..training.sweep.report import sweep_report

    try:
        with workers_for(workers, ray) as pool:
            result = run.sweep(
                loaded,
                folder,
                grid=values,
                seeds=seeds,
                steps=steps,
                minutes=minutes,
                deals=deals,
                command=command_line(),
                workers=pool,
                report=lambda done, total: say(f"{done} of {total} runs are done in {folder}"),
            )
    except KeyboardInterrupt:
        say(f"stopped; go on with the same command and --out {folder}")
        raise typer.Exit(130) from None
    if as_json:
        print_json(result)
        return
    print_parts(sweep_report(result))
    print(f"saved results.json and results.csv in {result['folder']}")


def _parse_grid(words: list[str]) -> dict[str, list[Any]]:
    grid = {}
    for word in words:
        key, equals, values = (part.strip() for part in word.partition("="))
        if not equals or key in grid:
            raise LogikatoError(f"give --grid once for each key, as KEY=A,B,...; got {word!r}")
        grid[key] = parse_yaml(f"[{values}]", f"the grid of {key}")
    return grid
