"""`logikato` commands in processes of their own, forked so that each start repeats no import."""

import contextlib
import multiprocessing
import os
import re
import signal
import sys
import time
from pathlib import Path
from unittest import mock

from logikato.cli.main import main

TIMEOUT_SECONDS = 600  # This is enough to compile.
_FORKS = multiprocessing.get_context("forkserver")


def preload(*modules: str) -> None:
    """Import these `modules` of logikato once for all commands. Call it before the first."""
    _FORKS.set_forkserver_preload(["__main__", *(f"logikato.{name}" for name in modules)])


class Command:
    """The command `logikato WORDS`, running in `folder` in a process group of its own.

    `constants` gives new values to constants of logikato, each named as "module.NAME".
    """

    def __init__(self, folder: Path, words: str, constants: dict[str, float] | None = None) -> None:
        self._log = folder / "command.log"
        self._log.write_text("")
        self._process = _FORKS.Process(target=_run, args=(self._log, words, constants or {}))
        self._process.start()

    @property
    def output(self) -> str:
        """All that it has printed so far."""
        return self._log.read_text(errors="replace")

    def wait_for(self, pattern: str, times: int = 1) -> list[str]:
        """Return the matches of `pattern` in its output, once there are `times` or it has ended."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._process.is_alive() and len(re.findall(pattern, self.output)) < times:
            if time.monotonic() > deadline:
                self.stop()
                raise SystemExit(f"the command hangs:\n{self.output}")
            time.sleep(0.01)
        return re.findall(pattern, self.output)

    def stop(self, number: int = signal.SIGKILL, whole_group: bool = False) -> int | None:
        """Send the signal `number`. Returns the exit code; None if it then had to be killed."""
        if self._process.is_alive():
            with contextlib.suppress(ProcessLookupError):
                pid = self._process.pid
                if whole_group and os.getpgid(pid) == pid:
                    os.killpg(pid, number)
                else:
                    os.kill(pid, number)
        return self.wait(60)

    def wait(self, seconds: float = TIMEOUT_SECONDS) -> int | None:
        """Return the exit code; None if the command had to be killed after `seconds`."""
        self._process.join(seconds)
        code = self._process.exitcode
        self._process.kill()
        self._process.join()
        return code


def _run(log: Path, words: str, constants: dict[str, float]) -> None:
    os.setsid()
    os.chdir(log.parent)
    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream)
    for name, value in constants.items():
        # Unlike `setattr`, this fails if the constant has been renamed.
        mock.patch(f"logikato.{name}", value).start()
    sys.argv = ["logikato", *words.split()]
    main()
