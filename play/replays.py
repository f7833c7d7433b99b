"""Stepping through a record, with what an agent would have preferred at each move."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..agents.agent import Observation
from ..errors import LogikatoError
from ..evaluation.records import Record, read_records
from .database import Database
from .offers import Offer
from .opponents import Chair
from .refusal import RefusalError
from .stored_games import read_actions, read_games
from .table import Table

SHOWN_PREFERENCES = 5
_SQLITE_HEADER = b"SQLite format 3\0"


def read_replayable(path: Path) -> list[Record]:
    """The games of a records file, or of the data file of `play` or a study."""
    if not _is_database(path):
        return read_records(path)
    with Database(path, create=False) as database:
        records = [game.record(read_actions(database, game.id)) for game in read_games(database)]
    if not records:
        raise LogikatoError(f"{path} holds no game yet")
    return records


def replay_overview(offer: Offer, steps: int, names: Sequence[str]) -> dict[str, Any]:
    """What the viewer needs before its first step."""
    return {
        "steps": steps,
        "names": names,
        "agents": list(offer.opponents),
        "favourite": offer.favourite,
        "materials": offer.host.materials(),
    }


async def replay_step(
    offer: Offer,
    seed: int,
    actions: Sequence[int],
    step: int,
    agent: str,
    only_seat: int | None = None,
) -> dict[str, Any]:
    """The position after `step` moves as its mover saw it, or always as `only_seat` did."""
    if step > len(actions) or agent not in offer.opponents:
        raise RefusalError(404, "not_found", "there is no such step or agent")
    opponent = offer.opponents[agent]
    seats = range(offer.host.game.players) if only_seat is None else [only_seat]

    def work() -> dict[str, Any]:
        table = Table(offer.host, seed, seats, actions[:step])
        mover = table.to_move
        seat = (mover or 0) if only_seat is None else only_seat
        shown = {"step": step, "view": table.views[seat], "events": table.events(seat)}
        if step == len(actions):
            return shown | {"next": None, "advice": None}
        advice = None
        if seat == mover:
            chair = Chair(opponent, seed, seat, lambda: table.past_observations(seat))
            advice = _advice(table, chair, table.position.observe(seat), actions[step])
        table.play(actions[step])
        return shown | {"next": table.events(seat)[-1], "advice": advice}

    return await asyncio.get_running_loop().run_in_executor(opponent.threads, work)


def _advice(table: Table, chair: Chair, seen: Observation, played: int) -> list[dict[str, Any]]:
    decision = chair.decide(seen, table.step)
    shares = decision.probabilities or {decision.action: 1.0}
    ranked = sorted(shares, key=lambda action: -shares[action])
    return [
        {
            "move": table.position.describe(action),
            "probability": shares.get(action, 0.0),
            "rank": ranked.index(action) + 1 if action in shares else None,
            "played": action == played,
        }
        for action in dict.fromkeys([*ranked[:SHOWN_PREFERENCES], played])
    ]


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
