"""`logikato train`, `logikato exploit` and `logikato convert`."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.progress import TimeRemainingColumn

from ..configs import load_config, parse_settings
from ..configs.loading import default_config
from ..errors import LogikatoError, blaming
from ..files import is_file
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

if TYPE_CHECKING:
    from ..evaluation.runs.folder import Progress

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
    from ..evaluation.runs import RunFolder

    settings = with_flags(settings, policy=policy, encoding=encoding, init=init)
    if resume and config is not None and RunFolder(config).holds_a_run():
        if out and out.resolve() != Path(config).resolve():
            raise LogikatoError(f"--out has no effect here: the run goes on in {config}")
        out = Path(config)
        config = None
    if config is None and not (resume and out):
        raise LogikatoError(f"name a config, such as `logikato train {default_config()}`")
    asked = config_with(config, settings) if config is not None else None
    folder = out or default_folder(asked.name if asked else "", new=not resume)
    from ..training.runs import trainer

    with _reporter(folder, f"logikato train --resume --out {folder}") as report:
        controls: dict[str, Any] = {
            "steps": steps,
            "minutes": minutes,
            "report": report,
            "device": device,
            "callback": [_callback(name) for name in callbacks or []],
            "logger": logs,
        }
        if asked and not resume:
            progress = trainer.train(
                asked, folder, seed=seed or 0, command=command_line(), **controls
            )
        else:
            # The run keeps whatever the command line does not mention.
            run = RunFolder(folder)
            mentioned = load_config(run.read_config(), **parse_settings(settings))
            if asked and asked.name != mentioned.name:
                mentioned = asked
            trainer.require_same_run(
                folder, mentioned, run.read_plan().seed if seed is None else seed
            )
            progress = trainer.resume(folder, **controls)
    if progress.already_done:
        say("this run has spent its budget; --steps or --minutes set a larger total")
    speed = progress.steps / max(progress.seconds, 1e-9)
    print(
        f"{progress.steps:,} steps in {progress.seconds / 60:.1f} minutes ({speed:,.0f} a second)"
    )
    print(f"{_latest_scores(progress)} (on a few deals; `logikato evaluate` plays more)")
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
    asked = config_with(config or _config_of_run(agent) or default_config(), settings)
    folder = out or default_folder(f"exploit-{asked.name}", new=not resume)
    from ..training.runs.exploit import exploit as train_response

    with _reporter(folder, f"the same command and --resume --out {folder}") as report:
        result = train_response(
            agent,
            asked,
            folder,
            deals=deals,
            resume=resume,
            seed=seed,
            command=command_line(),
            steps=steps,
            minutes=minutes,
            report=report,
            device=device,
        )
    if as_json:
        print_json(result._asdict() | {"lower_bound": result.lower_bound})
        return
    print(f"best response to {agent} on {asked.name}: {result.score} over {deals:,} deals")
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


def _callback(name: str) -> object:
    if not CODE_NAME.fullmatch(name):
        raise LogikatoError(f"--callback {name} is not of the form module:factory")
    factory = imported(name)
    with blaming(f"--callback {name}"):
        return factory()


def _config_of_run(agent: str) -> str | None:
    """Return the path of the agent's config, if the agent is a run folder."""
    from ..agents.lookup import name_and_settings
    from ..evaluation.runs import RunFolder

    name, _ = name_and_settings(agent)
    file = RunFolder(name).config
    return str(file) if is_file(file) else None


def _latest_scores(progress: "Progress") -> str:
    scores = progress.curve[-1]["scores"] if progress.curve else {}
    listed = ", ".join(f"{name} {mean:.2f}" for name, (mean, _, _) in scores.items())
    return listed if scores.keys() <= {"score"} else f"score against {listed}"


@contextlib.contextmanager
def _reporter(folder: Path, way_on: str) -> Iterator[Callable[[float, "Progress"], None]]:
    """Yield a function that shows the progress. After Ctrl-C, say that `way_on` resumes the run."""
    from ..evaluation.runs import RunFolder

    try:
        with progress_bar(TimeRemainingColumn()) as show:
            yield lambda share, progress: show(
                share, f"{progress.steps:,} steps; {_latest_scores(progress)}"
            )
    except KeyboardInterrupt:
        if RunFolder(folder).holds_a_run():
            say(f"stopped; go on with: {way_on}")
        raise typer.Exit(130) from None
