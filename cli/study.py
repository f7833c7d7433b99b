"""`logikato study`."""

import time
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import LogikatoError
from ..files import write_outputs
from ..play.limits import OPEN_GAMES, Limits
from .options import AsJson, Force, WorkerCount, print_json, print_parts, workers_for
from .play import DEFAULT_HOST, DEFAULT_PORT, Address, OpenGames, Port, open_port, serve

if TYPE_CHECKING:
    from ..play.study.file import Study

StudyFile = Annotated[Path, typer.Argument(metavar="STUDY.yaml", help="The study's file.")]
OptionalStudyFile = Annotated[
    Path | None, typer.Argument(metavar="[STUDY.yaml]", help="Else the one study in this folder.")
]
ParticipantId = Annotated[str, typer.Argument(metavar="ID", help="The participant's id.")]

app = typer.Typer(help="Evaluate agents against people.", no_args_is_help=True)


@app.command("example")
def write_example(
    path: StudyFile = Path("study.yaml"),
    prolific: Annotated[bool, typer.Option("--prolific", help="One for Prolific.")] = False,
    force: Force = False,
) -> None:
    """Write an example study to start from."""
    from ..play.study.file import EXAMPLE, PROLIFIC_EXAMPLE

    example = PROLIFIC_EXAMPLE if prolific else EXAMPLE
    write_outputs({path: example.read_bytes()}, force)
    print(f"Wrote {path}. Edit it, then run: logikato study serve {path}")


@app.command("plan")
def plan_study(
    path: StudyFile,
    width: Annotated[float, typer.Option(help="Wanted for each agent's whole 95% interval.")] = 0.2,
    people: Annotated[
        list[str] | None,
        typer.Option(
            help="An agent that stands in for people; may be repeated. Else the scripted."
        ),
    ] = None,
    deals: Annotated[int, typer.Option(help="To play, of which studies are then drawn.")] = 200,
    as_json: AsJson = False,
    workers: WorkerCount = None,
) -> None:
    """Say by simulation how many participants a wanted width takes."""
    from ..play.study.analysis.planning import plan, plan_report
    from ..play.study.file import Study

    with workers_for(workers, None) as pool:
        result = plan(Study(path), width, people or (), deals, pool)
    if as_json:
        return print_json(result)
    print_parts(plan_report(result))


@app.command("serve")
def serve_study(
    path: StudyFile,
    host: Address = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    open_games: OpenGames = OPEN_GAMES,
) -> None:
    """Let participants take part. Stopping and starting again loses nothing."""
    with open_port(host, port) as listener:
        from ..play.study.app import study_app
        from ..play.study.course import Course, playable_config_of
        from ..play.study.data import open_for_serving
        from ..play.study.file import Study
        from ..play.study.likely_mistakes import warnings_about

        study = Study(path)
        for warning in warnings_about(study):
            warnings.warn(warning, stacklevel=1)
        playable = playable_config_of(study)
        with open_for_serving(study) as database:
            course = Course(study, playable, database, Limits.for_open_games(open_games))
            print(f"Data are kept in {study.data_file}")
            if study.options.agents:
                print(f"An agent's move takes at least {course.pace.seconds():.1f} s")
            print(f"To pass an id, add ?{study.options.id_parameter}=ID to the link")
            serve(study_app(course), listener, on_stop=course.rooms.close)


@app.command("report")
def write_report(
    path: StudyFile,
    out: Annotated[Path | None, typer.Option(help="The HTML file; else beside the study.")] = None,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Write the results so far as one HTML file."""
    from ..play.study.analysis import report as study_report
    from ..play.study.analysis import summary
    from ..play.study.analysis.results import read_results
    from ..play.study.data import write_results
    from ..play.study.file import Study

    results = read_results(Study(path))
    out = out or path.with_name(f"{path.stem}-report.html")
    write_results(results.study, {out: study_report.report(results)}, force, "study report")
    if as_json:
        return print_json(summary.figures(results))
    print_parts(study_report.short_report(results))
    print(f"Wrote {out}")


@app.command("export")
def write_export(
    path: StudyFile,
    out: Annotated[Path | None, typer.Option(help="The folder; else beside the study.")] = None,
    force: Force = False,
) -> None:
    """Write tidy CSV files and game records."""
    from ..play.study.analysis.export import export
    from ..play.study.analysis.results import read_results
    from ..play.study.file import Study

    out = out or path.with_name(f"{path.stem}-export")
    for file in export(read_results(Study(path)), out, force):
        print(f"Wrote {file}")


@app.command("backup")
def write_backup(
    path: StudyFile,
    out: Annotated[Path | None, typer.Option(help="The copy; else beside the study.")] = None,
    force: Force = False,
) -> None:
    """Copy the data file. This is safe while the server runs."""
    from ..play.study.data import back_up
    from ..play.study.file import Study

    now = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    out = out or path.with_name(f"{path.stem}-backup-{now}.sqlite")
    participants = back_up(Study(path), out, force)
    print(f"Wrote {out} (participants: {participants:,})")


@app.command("readmit")
def readmit_participant(participant: ParticipantId, path: OptionalStudyFile = None) -> None:
    """Make a link for a participant whose browser is gone."""
    from ..play.study.data import readmit

    study, participant = _study_and_id("readmit", participant, path)
    code = readmit(study, participant)
    print(f"Send {participant} the study's link with this at its end: #return={code}")
    print("It lets one browser go on where they stopped. Their earlier browser is locked out now.")


@app.command("forget")
def forget_participant(participant: ParticipantId, path: OptionalStudyFile = None) -> None:
    """Delete all that is stored about a participant."""
    from ..play.study.data import forget

    study, participant = _study_and_id("forget", participant, path)
    forget(study, participant)
    print(f"Deleted {participant}. Earlier exports, reports and backups still hold their data.")


def _study_and_id(command: str, participant: str, path: Path | None) -> tuple["Study", str]:
    from ..play.study.file import Study

    # The other commands name the study first, so that order is understood too.
    if path and participant.endswith((".yaml", ".yml")) and not path.is_file():
        return Study(participant), str(path)
    if path:
        return Study(path), participant
    served = [file for file in Path().glob("*.y*ml") if file.with_suffix(".sqlite").is_file()]
    if len(served) != 1:
        raise LogikatoError(f"name the study too: logikato study {command} ID STUDY.yaml")
    return Study(served[0]), participant
