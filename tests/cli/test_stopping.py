"""Ctrl-C, SIGTERM and SIGHUP end a command alike, and let it clean up."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from logikato.cli import stopping

PROGRAM = """
import os, pathlib, runpy, signal, sys, threading, time
stopped_by_signals = runpy.run_path(sys.argv[1])["stopped_by_signals"]
def send(*names):
    for name in names:
        os.kill(os.getpid(), getattr(signal, name))
{before}
with stopped_by_signals():
    try:
        {work}
        time.sleep(60)
    except KeyboardInterrupt:
        send("SIGTERM", "SIGHUP", "SIGINT")
        print("saving", file=sys.stderr, flush=True)
        pathlib.Path("saved").touch()
        raise
"""
DROPPED = 'type("Finalised", (), {"__del__": lambda _: send("SIGTERM")})()'
IN_CALLBACK = (
    "exec('try: kill(pid, 15); pid += 0\\nexcept BaseException: leave(1)', "
    "dict(__name__='llvmlite.binding', kill=os.kill, pid=os.getpid(), leave=os._exit))"
)


def start(folder, work, before="", **streams):
    program = PROGRAM.format(work=work, before=before)
    return subprocess.Popen(
        [sys.executable, "-c", program, stopping.__file__], cwd=folder, **streams
    )


@pytest.mark.parametrize(
    "work", ["send('SIGINT')", "send('SIGTERM')", "send('SIGHUP')", DROPPED, IN_CALLBACK]
)
def test_each_signal_interrupts_once(tmp_path, work):
    before = "signal.signal(1, signal.SIG_DFL); signal.signal(2, signal.SIG_DFL); "
    before += "time.sleep = lambda _, nap=time.sleep: [nap(0.01) for _ in range(6000)]"
    assert start(tmp_path, work, before).wait(50) == 130
    assert (tmp_path / "saved").exists()


def test_an_ignored_hang_up_stays_ignored(tmp_path):
    before = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    assert start(tmp_path, "send('SIGHUP'); sys.exit(7)", before).wait(50) == 7


def test_a_closed_terminal_does_not_break_the_clean_up(tmp_path):
    window, terminal = pty.openpty()
    before = "signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    process = start(tmp_path, "print('ready')", before, stdout=terminal, stderr=terminal)
    heard = b""
    while not heard.endswith(b"\n"):
        heard += os.read(window, 100)
    os.close(window)
    os.close(terminal)
    process.send_signal(signal.SIGHUP)
    assert process.wait(50) == 130
    assert (tmp_path / "saved").exists()


def test_a_busy_thread_does_not_keep_a_stopped_command_alive(tmp_path):
    work = "threading.Thread(target=time.sleep, args=[600]).start(); send('SIGTERM')"
    assert start(tmp_path, work).wait(50) == 130
