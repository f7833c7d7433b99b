"""`logikato play` as a command."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from logikato.agents.weight_files import WEIGHTS_FILE
from logikato.cli.main import app
from logikato.encoding import load_game
from logikato.errors import LogikatoError
from logikato.games.unikato.agents.roster import WEIGHTS
from logikato.play.playable import playable_configs
from logikato.play.replays import read_replayable
from logikato.play.server.listening import listen
from logikato.play.study.file import Study
from play_helpers import Client, open_and_close, write_study
from typer.testing import CliRunner

RECORDS = Path(__file__).parents[1] / "data" / "records-v1.jsonl"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, typed=""):
    return CliRunner().invoke(app, ["play", *words], input=typed, catch_exceptions=False).output


@pytest.mark.parametrize("front", [["--terminal"], ["--port", "0", "--no-browser"]])
def test_a_catalogues_notices_are_printed(front, tmp_path, monkeypatch):
    rows = [f"thing {n},1," + ",".join(f"{n:05b}") for n in range(32)]
    header = "stone,Is it red?," + ",".join(f"Bit {n}?" for n in range(5))
    (tmp_path / "own.csv").write_text("\n".join([header, *rows]))
    monkeypatch.setattr("logikato.play.server.listening.Server.run", lambda *_: None)
    output = run("logofix-solo", "--set", "catalogue=own.csv", *front)
    assert output.count("notice: left out the question 'Is it red?'") == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("unikato --terminal --agent hoader", "the nearest is 'hoarder'"),
        ("unikato --terminal --seat 2", "seats 0 to 1"),
        ("unikato --seed 1", "need --terminal"),
        ("--set rounds=2", "needs a config"),
        ("--host 127.0..1", "no address or host name"),
        ("--language fr", "unknown language"),
        ("--replay missing.jsonl --port 0", "cannot read records"),
    ],
)
def test_bad_options_are_named(words, message):
    with pytest.raises(LogikatoError, match=message):
        run(*words.split())


@pytest.mark.parametrize("front", ["--terminal", "--port=0"])
def test_a_studys_data_file_takes_no_other_games(front, tmp_path):
    study = Study(write_study(tmp_path))
    open_and_close(study)
    with pytest.raises(LogikatoError, match="holds a study"):
        run("logofix-solo", front, "--data", str(study.data_file))
    open_and_close(study)


def test_a_replays_setting_is_never_taken_for_an_argument():
    with pytest.raises(LogikatoError, match="unknown key 'language'"):
        run("--replay", str(RECORDS), "--port", "0", "--set", "language=de")


def test_a_port_in_use_is_named():
    with listen("127.0.0.1", 0) as taken, pytest.raises(LogikatoError, match="another --port"):
        run("--port", str(taken.getsockname()[1]))


def test_a_run_folder_is_offered_where_it_fits_and_without_its_path(tmp_path):
    (tmp_path / "mine").mkdir()
    shutil.copy(WEIGHTS / "unikato.safetensors", tmp_path / "mine" / WEIGHTS_FILE)
    playables = playable_configs(
        [load_game("unikato"), load_game("logofix-solo")], [f"{tmp_path}/mine"]
    )
    assert playables["unikato"].favourite == "mine"
    assert "mine" not in playables["logofix-solo"].opponents


def test_the_command_serves_on_loopback_and_stops_cleanly():
    words = "play", "logofix-solo", "--port", "0", "--no-browser"
    command = [sys.executable, "-m", "logikato.cli", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = next(line for line in process.stdout if line.startswith("Serving")).split()[1]
            assert url.startswith("http://127.0.0.1:")
            with Client(url) as client:
                page = client.get(url)
                assert client.play(client.open_game("logofix-solo", "me"))["step"] > 0
            assert "default-src 'self'" in page.headers["content-security-policy"]
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_a_stored_game_replays_with_a_catalogue_that_has_moved():
    CliRunner().invoke(app, "catalogue export here.csv", catch_exceptions=False)
    run("logofix-solo", "--terminal", "--set", "catalogue=here.csv")
    Path("here.csv").rename("there.csv")
    with pytest.raises(LogikatoError, match=r"here\.csv"):
        read_replayable(Path("logikato-play.sqlite"))
    assert len(read_replayable(Path("logikato-play.sqlite"), catalogue="there.csv")) == 1
