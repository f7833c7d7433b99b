"""What several commands share: default folders and progress."""

import json
from pathlib import Path

import pytest
from logikato import LogikatoError
from logikato.cli import progress
from logikato.cli.main import app
from logikato.cli.options import default_folder
from rich.progress import TimeElapsedColumn
from typer.testing import CliRunner

TINY = "--steps 64 --set envs=16 --set rollout=4 --set width=8"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def test_the_latest_run_is_found_after_an_earlier_one_was_deleted():
    assert default_folder("unikato", new=True) == Path("runs/unikato-1")
    for name in ("unikato-1", "unikato-9", "unikato-10", "unikato-3p-11"):
        Path("runs", name).mkdir(parents=True)
    assert default_folder("unikato", new=False) == Path("runs/unikato-10")
    assert default_folder("unikato", new=True) == Path("runs/unikato-11")


def test_exploit_takes_the_config_of_a_run_that_is_named_with_options():
    run(f"train logofix-duel --set rounds=1 {TINY} --out duel")
    result = json.loads(run(f"exploit duel,deterministic=false {TINY} --deals 2 --json"))
    assert result["config"] == "logofix-duel"
    assert result["lower_bound"] == max(result["score"]["low"] - 0.5, 0)


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_is_a_bar_on_a_terminal_and_lines_in_a_log(terminal, monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(terminal)))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", -1)
    with progress.progress_bar(TimeElapsedColumn()) as show:
        show(0.25, "[b]status")
    out, err = capsys.readouterr()
    assert not out and "[b]status" in err
    assert (err == " 25% [b]status\n") != terminal


@pytest.mark.parametrize(
    ("command", "ignored"),
    [
        ("evaluate unikato greedy random --deals 2 --set opponent=greedy", "--set opponent"),
        ("play logofix-solo --terminal --set encoding=aligned", "--set encoding"),
        ("play logofix-solo --terminal --port 9", "an address"),
        ("catalogue export c.yaml --ids", "--ids"),
        ("catalogue export c.csv --ids --language de", "--language"),
        (f"exploit greedy --config logofix-duel {TINY} --deals 2 --set opponent=self", "opponent"),
    ],
)
def test_a_flag_that_would_have_no_effect_is_refused(command, ignored):
    with pytest.raises(LogikatoError, match=f"{ignored} has no effect"):
        run(command)


def test_records_and_figures_never_share_a_file():
    with pytest.raises(LogikatoError, match="both name"):
        run(f"evaluate unikato greedy --deals 2 --record out --csv {Path('out').resolve()}")


def test_a_grid_over_steps_takes_no_other_budget():
    with pytest.raises(LogikatoError, match="no effect"):
        run("sweep logofix-solo --grid steps=64,128 --steps 64")
