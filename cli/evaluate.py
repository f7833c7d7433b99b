"""`logikato evaluate` and `logikato replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..configs.loading import read_settings
from ..errors import LogikatoError, check_range
from ..files import require_free, write_atomically
from ..languages import printable
from .options import (
    Agents,
    AsJson,
    ConfigName,
    Exploitability,
    Force,
    RayAddress,
    Settings,
    WorkerCount,
    print_json,
    print_parts,
    rules_with,
    workers_for,
)


def evaluate(
    config: ConfigName,
    agents: Agents,
    deals: Annotated[int, typer.Option(help="Each is played from every seat rotation.")] = 1000,
    seed: Annotated[int, typer.Option(help="Which set of deals; sets share none.")] = 0,
    settings: Settings = None,
    as_json: AsJson = False,
    record: Annotated[Path | None, typer.Option(help="Write all games to this .jsonl.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the figures to this CSV file.")] = None,
    force: Force = False,
    exploitability: Exploitability = None,
    luck: Annotated[bool, typer.Option(help="Also give scores corrected for luck.")] = True,
    workers: WorkerCount = None,
    ray: RayAddress = None,
) -> None:
    """Score agents on the same deals, with 95% intervals.

    One agent plays each scripted agent and the untrained control. As many agents as seats share
    one table. Otherwise the first plays copies of each other one. Without rivals, each agent
    plays alone.
    """
    from ..evaluation import comparison
    from ..evaluation.report.evaluation import evaluation_report
    from ..evaluation.report.tidy import tidy_csv, tidy_rows

    rules = rules_with(config, settings)
    for file in filter(None, (record, csv)):
        require_free(file, force)
    if csv and record and csv.resolve() == record.resolve():
        raise LogikatoError(f"--record and --csv both name {csv}")
    with workers_for(workers, ray) as pool:
        result = comparison.evaluate(
            rules,
            agents,
            deals,
            seed,
            record=record,
            workers=pool,
            exploitability=exploitability,
            luck=luck,
        )
    report = evaluation_report(result)
    if csv:
        write_atomically(csv, tidy_csv(tidy_rows(report)))
    if as_json:
        print_json(result)
        return
    print_parts(report)
    _name_house_rule(rules.house_rule)
    if record:
        games = sum(match["games"] for match in result["matches"])
        print(f"recorded {games:,} games in {record}")


def replay(
    file: Annotated[Path, typer.Argument(help="Game records, as `evaluate --record` writes.")],
    game: Annotated[int, typer.Option(help="Which game of the file to show, from 1.")] = 1,
    seat: Annotated[
        int | None, typer.Option(help="Show only what this seat saw; by default the mover's view.")
    ] = None,
    gif: Annotated[Path | None, typer.Option(help="Write a GIF in place of text.")] = None,
    ms_per_frame: Annotated[int, typer.Option(help="The GIF's speed.")] = 500,
    language: Annotated[str, typer.Option(help="en or de.")] = "en",
    check_only: Annotated[bool, typer.Option("--check", help="Check, and show nothing.")] = False,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Such as catalogue=PATH, if it has moved."),
    ] = None,
    force: Force = False,
) -> None:
    """Check every game of a file against the rules, and show one as text or as a GIF."""
    from ..evaluation.records import check_all, read_records
    from ..evaluation.records.playback import as_frames, as_text
    from ..rendering import save_gif

    if gif and check_only:
        raise LogikatoError("--check shows nothing, so it writes no --gif")
    if gif:
        require_free(gif, force)
    records = read_records(file)
    check_range("game", game, 1, len(records))
    overrides = read_settings(settings or [])
    check_all(records, f"records {file}", **overrides)
    record = records[game - 1]
    rules = record.game(**overrides)
    if gif:
        save_gif(as_frames(record, rules, seat, language), gif, ms_per_frame)
        print(f"wrote game {game} to {gif}")
    elif not check_only:
        for scene in as_text(record, rules, seat, language, colour=sys.stdout.isatty()):
            print(scene)
    _name_house_rule(record.config.get("house_rule"))
    games = "game" if len(records) == 1 else "games"
    print(f"checked {len(records):,} {games}: moves and results are right")


def _name_house_rule(name: str | None) -> None:
    if name:
        print(f"played with the house rule {printable(name)}")
