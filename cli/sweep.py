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
    print_table,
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
    # One thread a run, so that a worker is a core and results do not depend on their number.
    wanted = [config_with(config, ["threads=1", *settings]) for config in configs]
    values = _parse_grid(grid or [])
    folder = out or default_folder("sweep" if wanted[1:] else f"sweep-{wanted[0].name}", new=True)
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
        return
    for part in result.get("configs", {"": result}).values():
        _print_config(part)
    if "configs" in result:
        _print_across(result)
    print(f"saved results.json and results.csv in {result['folder']}")


def _parse_grid(words: list[str]) -> dict[str, list[Any]]:
    grid = {}
    for word in words:
        key, equals, values = (part.strip() for part in word.partition("="))
        if not equals or key in grid:
            raise LogikatoError(f"give --grid once for each key, as KEY=A,B,...; got {word!r}")
        grid[key] = parse_yaml(f"[{values}]", f"the grid of {key}")
    return grid


def _print_config(result: dict[str, Any]) -> None:
    key, rows = result["ranked_by"], []
    for setting in result["settings"]:
        means = [_over_seeds(setting["score"], setting["spread"])]
        means += [_over_seeds(setting[key], setting["regret_spread"])] if key == "regret" else []
        each = " ".join(f"{run[key].mean:.3f}" for run in setting["runs"])
        folder = Path(setting["runs"][0]["folder"]).parent
        rows.append((*setting["options"].values(), *means, each, folder))
    rivals = ", ".join(result["settings"][0]["runs"][0]["against"])
    title = f"{result['config']['name']}: ranked by {key}"
    figures = (f"{name} [95% over seeds]" for name in dict.fromkeys(["score", key]))
    print_table(
        title + (f"; the score is the mean against {rivals}" if rivals else ""),
        (*result["grid"], *figures, f"each seed's {key}", "folder"),
        rows,
    )


def _over_seeds(mean: float, spread: dict[str, Any] | None) -> object:
    return spread["mean"] if spread else f"{mean:.3f}"


def _print_across(result: dict[str, Any]) -> None:
    print_table(
        "All configs, in normalised scores: random is 0, and the strongest scripted agent 1",
        (*result["grid"], "interquartile mean [95%]", "probability that the first is better [95%]"),
        [
            (
                *each["options"].values(),
                each["iqm"],
                each["probability_that_the_first_is_better"] or "",
            )
            for each in result["settings"]
        ],
    )
