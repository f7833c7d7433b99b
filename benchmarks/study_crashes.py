"""Does `kill -9` of a study server in mid-play lose a move, or a repeated request play one twice?

    python benchmarks/study_crashes.py

Scripted participants move as fast as they may. Each sends every move twice at once, and then
another move for the step that has just passed.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from study_clients import Participant, StudyServer, lost_and_extra


async def take_part(participant: Participant, finished: asyncio.Event, stale: Counter) -> None:
    await participant.enrol()
    report = None
    while not finished.is_set():
        before = await participant.next_turn(report)
        report = await participant.move(before, copies=2)
        if others := [m for m in before["legal"] if m != participant.acknowledged[-1][-1]]:
            body = {"step": before["step"], "move": others[0]}
            stale[
                (await participant.ask("seat/moves", participant.seat_token, body)).status_code
            ] += 1
    await participant.client.aclose()


async def crash(server: StudyServer, participants: list[Participant], kills: int) -> None:
    """Each kill comes at a random moment, once play has got going again."""
    luck = random.Random(0)
    for kill in range(kills + 1):
        goal = sum(len(each.acknowledged) + 3 for each in participants)
        while sum(len(each.acknowledged) for each in participants) < goal:
            await asyncio.sleep(0.01)
        if kill < kills:
            await asyncio.sleep(luck.uniform(0, 0.5))
            server.kill()
            await asyncio.to_thread(server.start)


async def run(server: StudyServer, participants: list[Participant], kills: int) -> Counter:
    finished, stale = asyncio.Event(), Counter()
    async with asyncio.TaskGroup() as tasks:
        for participant in participants:
            tasks.create_task(take_part(participant, finished, stale))
        await crash(server, participants, kills)
        finished.set()
    return stale


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--participants", type=int, default=8)
    parser.add_argument("--config", default="unikato")
    parser.add_argument("--agent", default="baseline")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = StudyServer(Path(folder), options.config, options.agent)
        server.start()
        try:
            participants = [Participant(server.url, n) for n in range(options.participants)]
            stale = asyncio.run(run(server, participants, options.kills))
        finally:
            server.kill()
        lost, extra = lost_and_extra(participants, server)
    moves = sum(len(each.acknowledged) for each in participants)
    print(f"{options.kills} kills, {moves} acknowledged moves: {lost} lost, {extra} played twice")
    print(f"{stale[409]} of {stale.total()} stale requests refused")
    sys.exit(bool(lost or extra or stale[409] != stale.total()))


if __name__ == "__main__":
    main()
