"""Child processes that leave signals and output to their parent, and end with it."""

import os
import signal
import sys
import threading
import time
import warnings
from multiprocessing import resource_tracker

# Each child does one core's work; libraries that start a thread per core would fight.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def start_trackers() -> None:
    """The processes that clean up after workers ignore SIGINT and SIGTERM, but not SIGHUP."""
    if sys.platform == "win32":
        return
    from loky.backend import resource_tracker as loky_tracker

    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])  # they inherit this
    try:
        resource_tracker.ensure_running()
        loky_tracker.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def follow_parent(parent: int) -> None:
    """For a child process: leave stopping, warnings and output to the parent, and end with it."""
    own = os.getpid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    def outlast(number: int, _: object) -> None:
        # Not SIG_IGN, which an agent's own child processes would inherit.
        if os.getpid() != own:
            os._exit(128 + number)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, outlast)
    os.dup2(2, 1)  # what an agent prints must not end up in the command's JSON
    warnings.filterwarnings("ignore", module=f"{__name__.partition('.')[0]}\\.")
    threading.Thread(target=watch, daemon=True).start()
