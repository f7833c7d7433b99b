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
    """Start the processes that clean up after workers, so that they outlast a closed terminal.

    By themselves they ignore SIGINT and SIGTERM, but not SIGHUP.
    """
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
    """In a child process: leave stopping, warnings and output to `parent`, and end with it."""
    child = os.getpid()

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    def ignore_in_child(number: int, _: object) -> None:
        """Unlike SIG_IGN, this lets the signal end any process that an agent forks."""
        if os.getpid() != child:
            os._exit(128 + number)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, ignore_in_child)
    os.dup2(2, 1)  # What an agent prints goes to stderr, and not into the command's JSON.
    warnings.filterwarnings("ignore", module=r"logikato\.")
    threading.Thread(target=end_with_parent, daemon=True).start()
