"""Does `kill -9` of a study server in mid-play lose a move, or a repeated request play one twice?

    python benchmarks/study_crashes.py

Scripted participants move as fast as they may. Each sends every move twice at once, and then
another move for the step that has just passed.
"""

import asyncio
import functools
import random
import sys
from collections import Counter

from study_clients import Participant, StudyServer, run_study, study_parser


async def take_part(participant: Participant, finished: asyncio.Event, stale: Counter) -> None:
    await participant.enrol()
    report = None
    while not finished.is_set():
        before = await participant.next_turn(report)
        report = await participant.move(before, copies=2)
        if others := [m for m in before["legal"] if m != participant.acknowledged[-1][-1]]:
            body = {"step": before["step"], "move": others[0]}
            response = await participant.ask("seat/moves", participant.seat_token, body)
            stale[response.status_code] += 1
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
    parser = study_parser(__doc__, participants=8)
    parser.add_argument("--kills", type=int, default=20)
    options = parser.parse_args()
    stale, intact = run_study(options, functools.partial(run, kills=options.kills))
    print(f"{options.kills} kills; {stale[409]} of {stale.total()} stale requests refused")
    sys.exit(not intact or stale[409] != stale.total())


if __name__ == "__main__":
    main()
