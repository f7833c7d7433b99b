"""`logikato study`."""

import os
import time
from pathlib import Path
from typing import Annotated

import typer

from ..errors import LogikatoError
from ..files import write_atomically
from .options import Force, print_table
from .play import Address, Port, open_port, serve

StudyFile = Annotated[Path, typer.Argument(metavar="STUDY.yaml", help="The study's file.")]

app = typer.Typer(help="Evaluate agents against people.", no_args_is_help=True)


@app.command("example")
def write_example(path: StudyFile = Path("study.yaml")) -> None:
    """Write an example study to start from."""
    from ..play.study.file import EXAMPLE

    if os.path.lexists(path):
        raise LogikatoError(f"{path} exists; choose another name")
    write_atomically(path, EXAMPLE.read_bytes())
    print(f"Wrote {path}. Edit it, then run: logikato study serve {path}")


@app.command("serve")
def serve_study(path: StudyFile, host: Address = "127.0.0.1", port: Port = 8000) -> None:
    """Let participants take part. Stopping and starting again loses nothing."""
    with open_port(host, port) as listener:
        from ..play.study.app import study_app
        from ..play.study.course import Course, playable_config_of
        from ..play.study.data import open_for_serving
        from ..play.study.file import Study

        study = Study(path)
        playable = playable_config_of(study)
        with open_for_serving(study) as database:
            course = Course(study, playable, database)
            print(f"Data are kept in {study.data_file}")
            print(f"To pass an id, add ?{study.options.id_parameter}=ID to the link")
            serve(study_app(course), listener, on_stop=course.rooms.close)


@app.command("report")
def write_report(
    path: StudyFile,
    out: Annotated[Path | None, typer.Option(help="The HTML file; else beside the study.")] = None,
) -> None:
    """Write the results so far as one HTML file."""
    from ..play.study import report as study_report
    from ..play.study.data import is_own_file
    from ..play.study.file import Study
    from ..play.study.results import read_results

    results, out = read_results(Study(path)), out or path.with_name(f"{path.stem}-report.html")
    if is_own_file(results.study, out):
        raise LogikatoError(f"the report would overwrite {out}; choose another --out")
    write_atomically(out, study_report.report(results))
    print_table(*study_report.score_table(results))
    print(study_report.attendance(results), study_report.abandonment_rule(results), sep="\n")
    print(f"Wrote {out}")


@app.command("export")
def write_export(
    path: StudyFile,
    out: Annotated[Path | None, typer.Option(help="The folder; else beside the study.")] = None,
) -> None:
    """Write tidy CSV files and game records."""
    from ..play.study.export import export
    from ..play.study.file import Study
    from ..play.study.results import read_results

    for file in export(read_results(Study(path)), out or path.with_name(f"{path.stem}-export")):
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

    study, now = Study(path), time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    out = out or path.with_name(f"{path.stem}-backup-{now}.sqlite")
    print(f"Wrote {out} (participants: {back_up(study, out, force):,})")


@app.command("forget")
def forget_participant(
    participant: Annotated[str, typer.Argument(metavar="ID", help="The participant's id.")],
    path: Annotated[
        Path | None,
        typer.Argument(metavar="[STUDY.yaml]", help="Else the one study in this folder."),
    ] = None,
) -> None:
    """Delete all that is stored about a participant."""
    from ..play.study.data import forget
    from ..play.study.file import Study

    # The other commands name the study first, so that order is understood too.
    if path and participant.endswith((".yaml", ".yml")) and not path.is_file():
        participant, path = str(path), Path(participant)
    forget(Study(path or _only_study()), participant)
    print(f"Deleted {participant}. Earlier exports, reports and backups still hold their data.")


def _only_study() -> Path:
    served = [path for path in Path().glob("*.y*ml") if path.with_suffix(".sqlite").is_file()]
    if len(served) != 1:
        raise LogikatoError("name the study too: logikato study forget ID STUDY.yaml")
    return served[0]
