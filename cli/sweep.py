"""`logikato sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..configs.yaml_text import parse_yaml
from ..errors import LogikatoError
from .options import (
    AsJson,
    ConfigName,
    Minutes,
    RayAddress,
    Settings,
    Steps,
    WorkerCount,
    command_line,
    config_with,
    default_folder,
    print_json,
    print_table,
    workers_for,
)
from .progress import say


def sweep(
    config: ConfigName,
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
) -> None:
    """Train every combination of a grid of options with several seeds, and rank them.

    After an interruption, the same command with the same --out goes on.
    """
    # One thread a run, so that a worker is a core and results do not depend on their number.
    wanted, values = config_with(config, ["threads=1", *(settings or [])]), _parse_grid(grid or [])
    folder = out or default_folder(f"sweep-{wanted.name}", new=True)
    from ..training.sweep import sweep as run

    def report(done: int, total: int) -> None:
        say(f"{done} of {total} runs are done in {folder}")

    each: dict[str, Any] = {"seeds": seeds, "steps": steps, "minutes": minutes, "deals": deals}
    try:
        with workers_for(workers, ray) as pool:
            result = run(
                wanted,
                folder,
                grid=values,
                workers=pool,
                report=report,
                **each,
                command=command_line(),
            )
    except KeyboardInterrupt:
        say(f"stopped; go on with the same command and --out {folder}")
        raise typer.Exit(130) from None
    if as_json:
        print_json(result)
    else:
        _print(result)


def _parse_grid(words: list[str]) -> dict[str, list[Any]]:
    grid = {}
    for word in words:
        key, equals, values = (part.strip() for part in word.partition("="))
        if not equals or key in grid:
            raise LogikatoError(f"give --grid once for each key, as KEY=A,B,...; got {word!r}")
        grid[key] = parse_yaml(f"[{values}]", f"the grid of {key}")
    return grid


def _print(result: dict[str, Any]) -> None:
    rows = []
    for setting in result["settings"]:
        spread, runs = setting["spread"], setting["runs"]
        mean = spread["mean"] if spread else f"{setting['score']:.3f}"
        each = " ".join(f"{run['score'].mean:.3f}" for run in runs)
        rows.append((*setting["options"].values(), mean, each, Path(runs[0]["folder"]).parent))
    rivals = ", ".join(result["settings"][0]["runs"][0]["against"])
    print_table(
        f"{result['config']['name']}: " + (f"mean score against {rivals}" if rivals else "score"),
        (*result["grid"], "mean [95% over seeds]", "each seed", "folder"),
        rows,
    )
    print(f"saved results.json in {result['folder']}")
