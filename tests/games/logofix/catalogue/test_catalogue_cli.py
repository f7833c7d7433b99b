"""The `logikato catalogue` commands."""

from pathlib import Path

import pytest
from logikato.errors import LogikatoError
from logikato.games.logofix.catalogue.commands import app
from logikato.games.logofix.catalogue.files import load_catalogue
from typer.testing import CliRunner

RATINGS = "stone,Is it soft?,Is it red?,Can it fly?\n[b]cat,5,1,1\ndog,4,1,3\nowl,1,1,5\n"


@pytest.fixture(autouse=True)
def ratings_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ratings.csv").write_text(RATINGS)


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False).output


def test_check_reports_sizes_disputes_and_inseparable_stones():
    output = run("check ratings.csv --scale 1-5")
    assert "left out the question 'Is it red?'" in output
    assert "3 stones, 2 questions" in output
    assert "disputed: 16.7%" in output
    assert "  [b]cat / dog\n" in output
    assert "cannot be played" in output


def test_check_without_a_file_checks_the_built_in_catalogue():
    output = run("check")
    assert "(never dealt together): 0" in output
    assert "cannot be played" not in output


def test_an_imported_table_needs_no_scale():
    run("import ratings.csv mine.yaml --scale 1-5")
    assert load_catalogue("mine.yaml").agreement.tolist() == [[1, 0], [0.75, 0.5], [0, 1]]


def test_export_in_german_or_with_ids():
    run("export de.csv --language de")
    run("export ids.tsv --ids")
    german = load_catalogue("de.csv")
    assert (german.stones[0], german.questions[0]) == ("Katze", "Ist es ein Tier?")
    assert (german.agreement == load_catalogue().agreement).all()
    assert load_catalogue("ids.tsv") == load_catalogue()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("export ratings.csv", "--force"),
        ("import ratings.csv ./ratings.csv --scale 1-5 --force", "file being read"),
        ("export out.pdf", r"must end in \.csv"),
        ("export out.csv --language fr", "unknown language"),
        ("check missing.csv", "cannot read"),
        ("check --scale 1-5", "only to a table"),
    ],
)
def test_refusals_change_no_file(command, message):
    with pytest.raises(LogikatoError, match=message):
        run(command)
    assert [path.read_text() for path in Path().iterdir()] == [RATINGS]


def test_force_overwrites():
    run("export ratings.csv --force")
    assert load_catalogue("ratings.csv").stones[0] == "cat"
