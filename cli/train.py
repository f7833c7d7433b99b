"""`logikato train`, `logikato exploit` and `logikato convert`."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import TimeRemainingColumn

from ..configs import load_config, parse_settings
from ..configs.loading import default_config
from ..errors import LogikatoError, explain
from ..files import is_file, is_folder, user_path
from ..importing import CODE_NAME, imported
from .options import (
    AsJson,
    EncodingName,
    Force,
    Init,
    Minutes,
    Policy,
    Settings,
    Steps,
    command_line,
    config_with,
    default_folder,
    print_json,
    with_flags,
)
from .progress import progress_bar, say

Out = Annotated[Path | None, typer.Option(help="The run folder; by default a new one in runs/.")]
Resume = Annotated[
    bool, typer.Option("--resume", help="Go on with the run in --out, or the config's latest.")
]
Device = Annotated[str, typer.Option(help="Where torch keeps its tensors, such as cuda.")]
Callbacks = Annotated[
    list[str] | None,
    typer.Option("--callback", metavar="MODULE:FACTORY", help="Makes an SB3 callback."),
]
Logs = Annotated[
    list[str] | None,
    typer.Option("--log", metavar="FORMAT", help="Also log as stdout, log, csv or json."),
]


def train(
    config: Annotated[
        str | None, typer.Argument(help="A config name or YAML file; optional with --resume.")
    ] = None,
    steps: Steps = None,
    minutes: Minutes = None,
    seed: Annotated[int | None, typer.Option(help="The training seed; by default 0.")] = None,
    out: Out = None,
    settings: Settings = None,
    resume: Resume = False,
    policy: Policy = None,
    encoding: EncodingName = None,
    init: Init = None,
    device: Device = "cpu",
    callbacks: Callbacks = None,
    logs: Logs = None,
) -> None:
    """Train a MaskablePPO agent, by self-play unless `--set opponent=NAME`."""
    settings = with_flags(settings, policy=policy, encoding=encoding, init=init)
    if config is not None and resume and _holds_a_run(Path(config)):
        if out and out.resolve() != Path(config).resolve():
            raise LogikatoError(f"--out has no effect here: the run goes on in {config}")
        out, config = Path(config), None
    if config is None and not (resume and out):
        raise LogikatoError(f"name a config, such as `logikato train {default_config()}`")
    wanted = None if config is None else config_with(config, settings)
    folder = out or default_folder(wanted.name if wanted else "", new=not resume)
    from .. import training

    with _reporter(folder, f"logikato train --resume --out {folder}") as report:
        run: dict[str, Any] = {"steps": steps, "minutes": minutes, "report": report}
        run |= {"device": device, "callback": [*map(_callback, callbacks or [])], "logger": logs}
        if resume:
            _require_same_run(folder, config, settings, seed)
            progress = training.resume(folder, **run)
            if progress.already_done:
                say("this run has spent its budget; --steps or --minutes set a larger total")
        else:
            assert wanted is not None
            progress = training.train(wanted, folder, seed=seed or 0, command=command_line(), **run)
    speed = progress.steps / max(progress.seconds, 1e-9)
    print(
        f"{progress.steps:,} steps in {progress.seconds / 60:.1f} minutes ({speed:,.0f} a second)"
    )
    print(f"{_scores(progress)} (on a few deals; `logikato evaluate` plays more)")
    print(f"saved in {folder}")


def exploit(
    agent: Annotated[str, typer.Argument(help="The agent to train against; it stays as it is.")],
    config: Annotated[
        str | None,
        typer.Option(help=f"By default a run folder's own config, else {default_config()}."),
    ] = None,
    steps: Steps = None,
    minutes: Minutes = None,
    seed: Annotated[int, typer.Option(help="The training seed.")] = 0,
    out: Out = None,
    deals: Annotated[int, typer.Option(help="Fresh deals to score the response on.")] = 1000,
    settings: Settings = None,
    as_json: AsJson = False,
    resume: Resume = False,
    policy: Policy = None,
    encoding: EncodingName = None,
    init: Init = None,
    device: Device = "cpu",
) -> None:
    """Train a best response to an agent. Its gain over parity bounds exploitability from below."""
    settings = with_flags(settings, policy=policy, encoding=encoding, init=init)
    if parse_settings(settings).keys() & {"opponent", "training.opponent"}:
        raise LogikatoError(f"--set opponent has no effect here: the opponent is {agent}")
    own = (user_path(name) / "config.yaml" for name in (agent, agent.partition(",")[0]))
    wanted = config_with(config or str(next(filter(is_file, own), default_config())), settings)
    folder = out or default_folder(f"exploit-{wanted.name}", new=not resume)
    from ..training.runs.exploit import exploit as find_response

    with _reporter(folder, f"the same command and --resume --out {folder}") as report:
        run: dict[str, Any] = {"steps": steps, "minutes": minutes, "seed": seed, "report": report}
        run |= {"command": command_line(), "resume": resume, "device": device}
        result = find_response(agent, wanted, folder, deals=deals, **run)
    if as_json:
        print_json(result._asdict() | {"lower_bound": result.lower_bound})
        return
    print(f"best response to {agent} on {wanted.name}: {result.score} over {deals:,} deals")
    print(f"parity is {result.parity:.3f}, so exploitability is at least {result.lower_bound:.3f}")
    print(f"saved in {folder}")


def convert(
    source: Annotated[str, typer.Argument(help="An SB3 .zip or a run folder.")],
    out: Annotated[Path, typer.Argument(help="The weights file to write: NAME.safetensors.")],
    config: Annotated[str | None, typer.Option(help="By default the one it learned.")] = None,
    force: Force = False,
) -> None:
    """Write a trained model as weights that play without torch, and hold no pickle."""
    from .. import training

    training.convert(source, out, config, overwrite=force)
    print(f"Wrote {out}")


def _callback(name: str) -> Any:
    if not CODE_NAME.fullmatch(name):
        raise LogikatoError(f"--callback {name} is not of the form module:factory")
    factory = imported(name)
    try:
        return factory()
    except Exception as error:  # users' code can raise anything
        raise LogikatoError(f"--callback {name} raised {explain(error)}") from error


def _require_same_run(
    folder: Path, config: str | None, settings: list[str] | None, seed: int | None
) -> None:
    from ..training.runs.folder import RunFolder

    plan, saved = RunFolder(folder).read_plan()
    differs = load_config(saved, **parse_settings(settings or [])) != saved
    if (
        differs
        or seed not in (None, plan.seed)
        or (config and load_config(config).name != saved.name)
    ):
        raise LogikatoError(
            f"{folder} holds a run of {saved.name} with seed {plan.seed}; --resume keeps its "
            "config, options and seed, and takes only a new --steps or --minutes"
        )


def _scores(progress: Any) -> str:
    scores = progress.curve[-1]["scores"] if progress.curve else {}
    listed = ", ".join(f"{name} {score[0]:.2f}" for name, score in scores.items())
    return f"score against {listed}" if len(scores) > 1 else listed


def _holds_a_run(folder: Path) -> bool:
    from ..training.runs.folder import RunFolder

    return is_folder(folder) and RunFolder(folder).holds_a_run()


@contextlib.contextmanager
def _reporter(folder: Path, way_on: str) -> Iterator[Callable[[float, Any], None]]:
    try:
        with progress_bar(TimeRemainingColumn()) as show:
            yield lambda done, so_far: show(done, f"{so_far.steps:,} steps; {_scores(so_far)}")
    except KeyboardInterrupt:
        if _holds_a_run(folder):
            say(f"stopped; go on with: {way_on}")
        raise typer.Exit(130) from None
