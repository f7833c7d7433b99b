"""Paths and stored files, as every command reads and writes them."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from logikato import LogikatoError
from logikato.errors import check_range
from logikato.evaluation.pinning.freezing import file_hash, frozen
from logikato.files import is_unused, read_json, require_free, write_atomically, write_outputs


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("path", [".", "x" * 300, "x" * 300 + "/report.html"], ids=range(3))
def test_a_path_that_cannot_be_written_is_named_and_leaves_nothing(path, tmp_path):
    with pytest.raises(LogikatoError, match="cannot write"):
        write_atomically(path, "text")
    assert not list(tmp_path.iterdir())


def test_the_longest_file_name_can_be_written(tmp_path):
    write_atomically("x" * 255, "text")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["text"]


def test_a_folder_is_unused_until_it_holds_a_visible_file(tmp_path):
    (tmp_path / ".lock").touch()
    assert is_unused(tmp_path) and is_unused(tmp_path / "new")
    (tmp_path / "notes").touch()
    assert not is_unused(tmp_path) and not is_unused(tmp_path / "notes")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format_version": 2}', "has format version 2, and this logikato reads 1"),
        ('{"format_version": 1', "is damaged"),
        ("[]", "is damaged"),
        ("{}", "is damaged"),
    ],
)
def test_a_stored_file_that_is_not_ours_is_refused_by_name(text, cause):
    write_atomically("plan.json", text)
    with pytest.raises(LogikatoError, match=f"plan.json {cause}"):
        read_json("plan.json", "plan", 100, version=1)


def test_weights_are_fingerprinted_however_long_their_path_is():
    run = "/".join(["a" * 100] * 3)
    write_atomically(f"{run}/weights.safetensors", "")
    assert file_hash(frozen(run)) == "e3b0c44298fc1c14"  # SHA-256 of nothing
    for name in ("ä" * 300 + ".zip", "~no-such-user/run", "a\0.zip"):
        assert frozen(name) == name


@pytest.mark.parametrize("deals", [2.5, True, "3", None])
def test_a_count_must_be_a_whole_number(deals):
    check_range("deals", np.int64(3), 1, 10)
    with pytest.raises(LogikatoError, match="is not a whole number from 1 to 10"):
        check_range("deals", deals, 1, 10)


def test_of_many_writers_with_one_process_id_one_wins_whole(tmp_path):
    path, contents = tmp_path / "entry", [bytes([writer]) * 200_000 for writer in range(8)]

    def write_and_read(content):
        write_atomically(path, content)
        return path.read_bytes()

    with ThreadPoolExecutor(len(contents)) as pool:
        assert set(pool.map(write_and_read, contents * 5)) <= set(contents)
    assert list(tmp_path.iterdir()) == [path]


def test_the_content_is_synced_and_then_the_folder_that_names_it(tmp_path, monkeypatch):
    path, synced = tmp_path / "entry", []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file), path.exists())))
    write_atomically(path, "text")
    order = [(status.st_ino, is_named) for status, is_named in synced]
    assert order == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_what_a_killed_writer_leaves_does_not_count_as_content(tmp_path, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_: None)
        write_atomically(tmp_path / "plan.json", "old")
    assert len(list(tmp_path.iterdir())) == 1
    assert is_unused(tmp_path)
    write_atomically(tmp_path / "plan.json", "new")
    assert [path.read_text() for path in tmp_path.glob("*.json")] == ["new"]


@pytest.mark.parametrize("name", ["a\0.json", "\ud800.json", "x" * 300])
def test_a_name_that_no_file_can_have_is_explained(tmp_path, name):
    require_free(tmp_path / name, overwrite=False)
    assert is_unused(tmp_path / name)
    with pytest.raises(LogikatoError, match="cannot write"):
        write_atomically(tmp_path / name, "text")
    with pytest.raises(LogikatoError, match="cannot read plan"):
        read_json(tmp_path / name, "plan", 100, 1)


def test_an_undecodable_command_line_argument_survives_in_json(tmp_path):
    write_atomically(tmp_path / "plan.json", '{"format_version": 1, "name": "K\udce4se"}')
    assert read_json(tmp_path / "plan.json", "plan", 100, 1)["name"] == "K\udce4se"


def test_a_command_replaces_only_its_own_unchanged_output(tmp_path):
    table, notes = tmp_path / "table.csv", tmp_path / "notes.txt"
    write_outputs({table: "first"}, False, "export")
    write_outputs({table: "second"}, False, "export")
    for other_command in ("report", None):
        with pytest.raises(LogikatoError, match="--force"):
            write_outputs({table: "third"}, False, other_command)
    assert table.read_text() == "second"

    table.write_text("second, and paid")
    with pytest.raises(LogikatoError, match=r"table\.csv exists"):
        write_outputs({notes: "new", table: "third"}, False, "export")
    assert not notes.exists()
    write_outputs({table: "third"}, True, "export")
    assert table.read_text() == "third"
