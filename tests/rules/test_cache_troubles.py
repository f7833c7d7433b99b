"""Whatever is wrong with the cache, results are right and one notice names the cure."""

import errno
import os
import pwd
import resource
import signal
import tempfile
import threading
from pathlib import Path

import numba
import pytest
from logikato.rules.compiler import cache_root
from logikato.rules.jit import cache
from numba.core import event


def notices_of_a_start(tiny, capsys):
    capsys.readouterr()
    cache.notices.__init__()
    assert tiny.load().top(1) == 20
    return capsys.readouterr().err.splitlines()


def assert_one_notice(notices, words):
    assert len(notices) == 1 and words in notices[0] and "LOGIKATO_CACHE_DIR" in notices[0]


def test_only_a_cold_start_says_that_it_compiles(tiny, capsys):
    assert notices_of_a_start(tiny, capsys) == [
        "logikato: compiling; later starts reuse the result"
    ]
    assert notices_of_a_start(tiny, capsys) == []


def _swap_with_another(path):
    other = min(file for file in path.parent.iterdir() if file.is_file() and file != path)
    path.write_bytes(other.read_bytes())


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "overwritten in the middle": lambda path: path.write_bytes(
        path.read_bytes()[:500] + b"odd" + path.read_bytes()[503:]
    ),
    "another kernel's": _swap_with_another,
    "a dangling link": lambda path: (path.unlink(), path.symlink_to("nowhere")),
    "a pipe": lambda path: (path.unlink(), os.mkfifo(path)),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damaged_files_are_replaced(tiny, capsys, damage):
    notices_of_a_start(tiny, capsys)
    for path in sorted(tiny.kept(), reverse=True):
        damage(path)
    assert_one_notice(notices_of_a_start(tiny, capsys), "damaged")
    assert notices_of_a_start(tiny, capsys) == []


def test_unreadable_files_are_compiled_anew(tiny, capsys, monkeypatch):
    def refuse(path, read_bytes=Path.read_bytes):
        if path.is_relative_to(tiny.cache):
            raise PermissionError(errno.EACCES, "Permission denied")
        return read_bytes(path)

    notices_of_a_start(tiny, capsys)
    monkeypatch.setattr(Path, "read_bytes", refuse)  # root may read anything
    assert_one_notice(notices_of_a_start(tiny, capsys), "damaged")


def test_folders_in_the_place_of_files(tiny, capsys):
    notices_of_a_start(tiny, capsys)
    for path in tiny.kept():
        path.unlink()
        (path / "something").mkdir(parents=True)
    assert_one_notice(notices_of_a_start(tiny, capsys), "is a folder")


def test_a_file_in_the_place_of_the_folder_and_an_edit_meanwhile(tiny, capsys):
    tiny.cache.write_text("mine")
    assert_one_notice(
        notices_of_a_start(tiny, capsys), f"cannot keep compiled code in {tiny.cache}"
    )
    tiny.edit("deep/leaf.py", "STEP = 1", "STEP = 2")
    assert tiny.load().top(1) == 30 and tiny.cache.read_text() == "mine"


def test_a_full_disk(tiny, capsys):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        notices = notices_of_a_start(tiny, capsys)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_one_notice(notices, "File too large")
    assert not tiny.kept()


@pytest.mark.parametrize("numba_folder", ["", "numba"])
def test_no_temporary_file_is_left(tiny, capsys, tmp_path, monkeypatch, numba_folder):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setattr(numba.config, "CACHE_DIR", numba_folder and str(tmp_path / numba_folder))
    notices_of_a_start(tiny, capsys)
    assert notices_of_a_start(tiny, capsys) == []
    assert not [*tmp_path.glob("temporary/*"), *tmp_path.glob("numba/*")]


def test_without_a_temporary_folder_kernels_still_work(tiny, capsys, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tiny.folder / "absent"))
    [notice] = notices_of_a_start(tiny, capsys)
    assert "set TMPDIR" in notice


def test_no_home_makes_no_folder_named_tilde(tiny, capsys, monkeypatch):
    for name in ("LOGIKATO_CACHE_DIR", "NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    monkeypatch.chdir(tiny.folder)
    assert_one_notice(notices_of_a_start(tiny, capsys), "no home")
    assert not Path("~").exists()


def test_a_full_cache_serves_other_users_without_being_written(tiny, capsys):
    umask = os.umask(0o022)
    try:
        notices_of_a_start(tiny, capsys)
    finally:
        os.umask(umask)
    stamps = {path: path.stat().st_mtime_ns for path in [tiny.cache, *tiny.cache.rglob("*")]}
    assert all(path.stat().st_mode & 0o004 for path in stamps)
    assert notices_of_a_start(tiny, capsys) == []
    assert stamps == {path: path.stat().st_mtime_ns for path in stamps}


def test_where_the_cache_is(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ada")
    for name, value, expected in (
        ("LOGIKATO_CACHE_DIR", "~/fast", "/home/ada/fast"),
        ("NUMBA_CACHE_DIR", "/numba", "/numba/logikato"),
        ("XDG_CACHE_HOME", "/xdg", "/xdg/logikato"),
    ):
        monkeypatch.setenv(name, value)
        assert cache_root() == Path(expected)
        monkeypatch.delenv(name)
    assert cache_root() == Path("/home/ada/.cache/logikato")


def in_child(work):
    """Whether `work()` is true in a forked child, within a minute."""
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(60)
            os._exit(not work())
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


def test_four_cold_starts_at_once_all_work_and_a_fifth_compiles_nothing(tiny):
    # Each compiles other types first, as jobs do that poison an index of Numba's.
    code = """
import os, numpy as np
from tiny.top import top
kinds = [np.int8, np.float32, np.float64]
def start(number):
    return all(top(kinds[(number + i) % 3](1)) == 20 for i in range(3))
import numba; numba.njit(lambda: 0)()  # Numba sets itself up once, not in each child.
children = [os.fork() or os._exit(not start(number)) for number in range(COUNT)]
print([os.waitpid(child, 0)[1] for child in children])
"""
    printed, notices = tiny.run(code.replace("COUNT", "4"))
    assert printed == str([0] * 4) and all("compiling;" in line for line in notices)
    assert tiny.run(code.replace("COUNT", "1")) == ("[0]", [])


def test_a_fork_waits_for_a_thread_that_compiles(tiny):
    module, has_begun = tiny.load(), threading.Event()

    class Slow(event.Listener):
        def on_start(self, _):
            if not has_begun.is_set():
                has_begun.set()
                threading.Event().wait(0.5)

        def on_end(self, _):
            pass

    with event.install_listener("numba:run_pass", Slow()):
        thread = threading.Thread(target=module.top, args=(1,))
        thread.start()
        has_begun.wait()
        assert in_child(lambda: len(tiny.kept()) == 2 and module.top(1.0) == 20)
        thread.join()
    assert module.top(2.0) == 30
