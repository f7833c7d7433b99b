"""Does SIGTERM or `kill -9` at a random moment lose anything that was acknowledged?

    python benchmarks/checks/stops.py
    python benchmarks/checks/stops.py --study 3 --train 3 --benchmark 3

By default there are 200 stops. Each command is stopped and started again on the same files. The
two signals take turns, and each goes to the process or to its whole group. One stop in five of
`train` and `benchmark` falls in start-up.

study: scripted participants move as fast as they may. Each sends every move twice at once, and
    then another move for the step that has just passed. Each answered move must be stored once,
    and after SIGTERM the data file alone must hold them.
train: the steps in progress.json, and after SIGTERM all that were reported, must be there on
    resuming. Before a kill it saves after every update, so that kills fall in saves too.
benchmark: each reported part must be stored, and the results must be those of an unbroken run.
"""

import argparse
import asyncio
import json
import random
import re
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from commands import Command, preload
from logikato.evaluation.benchmark.folder import BenchmarkFolder
from study_clients import Participant, StudyServer, run_study, study_parser

REPORT_ALWAYS = {"cli.progress._SECONDS_BETWEEN_LINES": -1}
SAVE_ALWAYS = {"training.runs.segment.CHECKPOINT_SECONDS": -1}
STEPS = r"% ([\d,]+) steps"
PARTS = r"% ([\d,]+) of [\d,]+ parts"


class Stop(NamedTuple):
    """How and when to stop a command. An early stop falls in its start-up."""

    signal: signal.Signals
    whole_group: bool
    is_early: bool
    moment: float  # From 0 to 1, within the time in which the stop may fall.

    @property
    def is_gentle(self) -> bool:
        """Whether the command gets the chance to save its work."""
        return self.signal == signal.SIGTERM


def random_stops(count: int, seed: int) -> Iterator[Stop]:
    """Yield so many stops, by SIGTERM and SIGKILL in turn."""
    draw = random.Random(seed).random
    for number in range(count):
        kind = signal.SIGKILL if number % 2 else signal.SIGTERM
        yield Stop(kind, whole_group=draw() < 0.5, is_early=draw() < 0.2, moment=draw())


def faults_of_stopping(command: Command, stop: Stop, codes: set[int]) -> Iterator[str]:
    """Stop `command`, and yield what went wrong. SIGTERM may end it with the exit `codes`."""
    code = command.stop(stop.signal, stop.whole_group)
    if not stop.is_gentle:
        codes = {0, -signal.SIGKILL}
    elif stop.is_early:  # The signal may come before its handler is set.
        codes = {*codes, -signal.SIGTERM}
    # A child process that is still importing may print a traceback, so early ones do not count.
    if code not in codes or ("Traceback" in command.output and not stop.is_early):
        yield f"{stop.signal.name} ended it with the code {code}:\n{command.output[-2000:]}"


def reported(pattern: str, command: Command) -> list[int]:
    """Return the numbers that `pattern` finds in the progress lines of `command`."""
    return [int(number.replace(",", "")) for number in re.findall(pattern, command.output)]


async def take_part(participant: Participant, finished: asyncio.Event, stale: Counter) -> None:
    """Play until `finished`. The statuses of the answers to stale moves are counted in `stale`."""
    await participant.enrol()
    report = None
    while not finished.is_set():
        before = await participant.next_turn(report)
        report = await participant.move(before, copies=2)
        others = [move for move in before["legal"] if move != participant.acknowledged[-1].move]
        if others:
            body = {"step": before["step"], "move": others[0]}
            status, _ = await participant.ask("seat/moves", participant.seat_token, body)
            stale[status] += 1
    await participant.client.close()


def acknowledged_moves(participants: list[Participant]) -> int:
    """Return how many moves the server has answered."""
    return sum(len(participant.acknowledged) for participant in participants)


def stop_study(options: argparse.Namespace, _: Path) -> Iterator[str]:
    """Stop a study's server again and again while participants play. Yield each fault."""
    stale: Counter[int] = Counter()
    faults: list[str] = []

    def restart(server: StudyServer, stop: Stop, participants: list[Participant]) -> None:
        faults.extend(faults_of_stopping(server.command, stop._replace(is_early=False), {0}))
        if stop.is_gentle:
            answered = acknowledged_moves(participants)
            stored = server.moves_in_file_alone()
            if stored < answered:
                faults.append(f"after SIGTERM the file alone held {stored} of {answered} moves")
        server.start()

    async def play(server: StudyServer, participants: list[Participant]) -> None:
        async def until_play_goes_on() -> None:
            goal = acknowledged_moves(participants) + len(participants)
            while acknowledged_moves(participants) < goal:
                await asyncio.sleep(0.01)

        finished = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            for participant in participants:
                tasks.create_task(take_part(participant, finished, stale))
            for stop in random_stops(options.study, options.seed):
                await until_play_goes_on()
                await asyncio.sleep(0.3 * stop.moment)
                await asyncio.to_thread(restart, server, stop, participants)
            await until_play_goes_on()
            finished.set()

    _, is_intact = run_study(options, play)
    if not is_intact:
        faults.append("the stored moves are not the acknowledged ones")
    print(f"{stale[409]} of {stale.total()} stale requests refused")
    yield from faults
    if stale[409] != stale.total():
        yield f"stale requests were answered with {dict(stale)}"


def stop_training(options: argparse.Namespace, folder: Path) -> Iterator[str]:
    """Stop and resume one training run in `folder` again and again. Yield each fault."""
    run = folder / "run"
    acknowledged = 0
    start_up_seconds = 1.0
    # One more start shows what the last random stop has left.
    last = Stop(signal.SIGTERM, whole_group=False, is_early=False, moment=0)
    for stop in (*random_stops(options.train, options.seed + 1), last):
        has_begun = (run / "run.json").exists()
        words = "--resume" if has_begun else "logofix-solo --minutes 600 --set envs=64"
        constants = REPORT_ALWAYS | ({} if stop.is_gentle else SAVE_ALWAYS)
        command = Command(folder, f"train --out run {words}", constants)
        started = time.monotonic()
        if not stop.is_early:
            command.wait_for(STEPS)
            start_up_seconds = min(time.monotonic() - started, 10)
            command.wait_for(STEPS, 2)
        time.sleep(stop.moment * (start_up_seconds if stop.is_early else 1))
        yield from faults_of_stopping(command, stop, {130})
        steps = reported(STEPS, command)
        progress = run / "progress.json"
        if steps and steps[0] < acknowledged:
            yield f"it resumed at {steps[0]:,} steps, although {acknowledged:,} were saved"
        if progress.exists():
            acknowledged = max(acknowledged, json.loads(progress.read_text())["steps"])
        if stop.is_gentle:
            acknowledged = max([acknowledged, *steps])
    print(f"{acknowledged:,} acknowledged steps")


def stop_benchmark(options: argparse.Namespace, folder: Path) -> Iterator[str]:
    """Stop and resume a benchmark in `folder`, and begin anew when it is done. Yield each fault."""
    words = f"benchmark greedy --config unikato --deals 100 --workers {options.workers} --out"
    out = BenchmarkFolder(folder / "broken")
    started = time.monotonic()
    parts = 0
    command = Command(folder, f"{words} unbroken", REPORT_ALWAYS)
    command.wait_for(PARTS)
    start_up_seconds = min(time.monotonic() - started, 10)
    command.wait()
    expected = repeatable(folder / "unbroken" / "results.json")

    def compare_and_remove() -> Iterator[str]:
        nonlocal parts
        parts += len(out.read_parts())
        if repeatable(out.json_file) != expected:
            yield "the results differ from those of an unbroken run"
        shutil.rmtree(out.path)

    for stop in random_stops(options.benchmark, options.seed + 2):
        before = out.read_parts()
        command = Command(folder, f"{words} broken", REPORT_ALWAYS)
        if not stop.is_early:
            command.wait_for(PARTS, 2)
        time.sleep(stop.moment * (start_up_seconds if stop.is_early else 0.3))
        yield from faults_of_stopping(command, stop, {0, 130})
        stored = out.read_parts()
        done = max([0, *reported(PARTS, command)])
        if len(stored) < done or before.keys() - stored.keys():
            yield f"{len(stored)} parts are stored, after {len(before)}, and {done} were reported"
        if out.json_file.exists():
            yield from compare_and_remove()
    Command(folder, f"{words} broken").wait()
    yield from compare_and_remove()
    print(f"{parts:,} acknowledged parts")


def repeatable(results: Path) -> Any:
    """Return the content of a results file, without what differs from run to run."""

    def without_varying(entries: dict[str, Any]) -> dict[str, Any]:
        return {key: entries[key] for key in entries if key not in ("ms_per_move", "folder")}

    return json.loads(results.read_text(), object_hook=without_varying)


def main() -> None:
    parser = study_parser(__doc__, participants=8, agent="greedy")
    for name, count in (("study", 100), ("train", 50), ("benchmark", 50)):
        parser.add_argument(f"--{name}", type=int, default=count, help="stops of this command")
    parser.add_argument("--workers", type=int, default=1, help="of the benchmark")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    faults = 0
    slow_imports = {"study": "play.study.app", "train": "training.runs.trainer"}
    checks = {"study": stop_study, "train": stop_training, "benchmark": stop_benchmark}
    counts = {name: getattr(options, name) for name in checks if getattr(options, name)}
    preload(*(slow_imports[name] for name in counts if name in slow_imports))
    for name, count in counts.items():
        print(f"{name}, {count} stops:", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            for fault in checks[name](options, Path(folder)):
                faults += 1
                print(f"FAULT: {fault}", flush=True)
    print(f"{sum(counts.values())} stops, {faults} faults")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
