"""Stepping through a record, with what an agent would have preferred at each move."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..encoding import Observation, load_game
from ..encoding.words import Action
from ..errors import LogikatoError
from ..evaluation.records import Record, read_records
from ..files import is_file
from .live_game import LiveGame
from .opponents import SeatedAgent
from .playable import PlayableConfig
from .refusal import RefusalError
from .storage.damage import decoding
from .storage.database import Database
from .storage.stored_games import read_actions, read_games

SHOWN_PREFERENCES = 5
_SQLITE_HEADER = b"SQLite format 3\0"


def read_replayable(path: Path, /, **overrides: Any) -> list[Record]:
    """The games of a records file, or of the data file of `play` or a study."""
    if not _is_database(path):
        return read_records(path)
    with Database(path, create=False) as database, decoding(path):
        records = [
            game.record(read_actions(database, game.id), load_game(game.config, **overrides))
            for game in read_games(database)
        ]
    if not records:
        raise LogikatoError(f"{path} holds no game yet")
    return records


def replay_overview(playable: PlayableConfig, steps: int, names: Sequence[str]) -> dict[str, Any]:
    """What the viewer needs before its first step."""
    return {
        "steps": steps,
        "names": names,
        "agents": list(playable.opponents),
        "favourite": playable.favourite,
        "materials": playable.host.materials(),
    }


async def replay_step(
    playable: PlayableConfig,
    seed: int,
    actions: Sequence[Action],
    step: int,
    agent: str,
    only_seat: int | None = None,
) -> dict[str, Any]:
    """The position after `step` moves as its mover saw it, or always as `only_seat` did."""
    if step > len(actions) or agent not in playable.opponents:
        raise RefusalError(404, "not_found", "there is no such step or agent")
    opponent = playable.opponents[agent]
    seats = range(playable.host.game.players) if only_seat is None else [only_seat]

    def work() -> dict[str, Any]:
        live = LiveGame(playable.host, seed, seats, actions[:step])
        mover = live.to_move
        seat = (mover or 0) if only_seat is None else only_seat
        shown = {"step": step, "view": live.views[seat], "events": live.events(seat)}
        if step == len(actions):
            return shown | {"next": None, "advice": None}
        advice = None
        if seat == mover and (seen := live.position.observe(seat))["action_mask"].any():
            seated = SeatedAgent(opponent, seed, seat, lambda: live.past_observations(seat))
            advice = _advice(
                live, seated, seen | {"moves": live.observe(seat)["moves"]}, actions[step]
            )
        live.play(actions[step])
        return shown | {"next": live.events(seat)[-1], "advice": advice}

    return await asyncio.get_running_loop().run_in_executor(opponent.threads, work)


def _advice(
    live: LiveGame, seated: SeatedAgent, seen: Observation, played: Action
) -> list[dict[str, Any]]:
    decision = seated.decide(seen, live.step)
    shares: dict[Any, float] = decision.probabilities or {decision.action: 1.0}
    ranked = sorted(shares, key=lambda action: -shares[action])
    shown = ranked[:SHOWN_PREFERENCES]
    return [
        {
            "move": live.position.describe(action),
            "probability": shares[action] if action in ranked else 0.0,
            "rank": ranked.index(action) + 1 if action in ranked else None,
            "played": action == played,
        }
        for action in (shown if played in shown else [*shown, played])
    ]


def _is_database(path: Path) -> bool:
    if not is_file(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
