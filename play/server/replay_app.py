"""The server of `logikato play --replay`. Records hold every secret, so its link has a key."""

import asyncio
import hmac
import json
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Depends, FastAPI

from ...evaluation.records import Record, check
from .. import JsonObject
from ..limits import Limits
from ..playable import PlayableConfig, playable_configs
from ..refusal import RefusalError
from ..replays import Replay
from ..storage.stored_games import RESIGN
from .web import Count, Token, make_app

LISTED_GAMES = 2_000  # The viewer's menu names so many games at a time.


def replay_app(
    records: Sequence[Record],
    key: str,
    agents: Sequence[str] = (),
    language: str | None = None,
    /,
    **overrides: Any,
) -> FastAPI:
    """Return the app that shows `records` to whoever has `key`.

    Args:
        records: The games. The agents that they name are never loaded.
        key: The token that every request must bring.
        agents: Agents that can advise, besides the shipped ones.
        language: The page's first language, if not the browser's.
        **overrides: Changes to the records' configs, such as the path of a catalogue that moved.
    """
    playables = _playables_by_rules(records, agents, overrides)

    async def require_key(token: Token) -> None:
        if not hmac.compare_digest(token.encode(), key.encode()):
            raise RefusalError(401, "unknown_token", "open the link that the command printed")

    def replay_of(number: int) -> Replay:
        if not 0 <= number < len(records):
            raise RefusalError(404, "not_found", f"there are {len(records)} games")
        record = records[number]
        actions = [*record.actions, RESIGN] if record.forfeit else record.actions
        return Replay(playables[_rules_of(record)], record.seed, actions, record.agents)

    public = APIRouter()
    private = APIRouter(prefix="/records", dependencies=[Depends(require_key)])

    @public.get("/start")
    async def start() -> JsonObject:
        return {"mode": "replay", "language": language}

    @private.get("")
    async def list_games(around: Count = 0) -> JsonObject:
        """The batch of games that holds the game numbered `around`."""
        first = around - around % LISTED_GAMES
        games = [
            {"config": _config_name(record), "names": record.agents, "finished": record.finished}
            for record in records[first : first + LISTED_GAMES]
        ]
        return {"count": len(records), "first": first, "batch": LISTED_GAMES, "games": games}

    @private.get("/{number}")
    async def overview(number: int) -> JsonObject:
        replay = replay_of(number)
        await asyncio.to_thread(check, records[number], replay.playable.host.game)
        return replay.overview()

    @private.get("/{number}/step")
    async def look_at(number: int, step: Count, agent: str) -> JsonObject:
        return await replay_of(number).at(step, agent)

    return make_app([public, private], playables.values(), Limits())


def _config_name(record: Record) -> str:
    return str(record.config.get("name", ""))[:100]


def _rules_of(record: Record) -> str:
    return json.dumps([record.config, record.catalogue_fingerprint], sort_keys=True)


def _playables_by_rules(
    records: Sequence[Record], agents: Sequence[str], overrides: dict[str, Any]
) -> dict[str, PlayableConfig]:
    examples = {_rules_of(record): record for record in records}
    # Records may use one config name for different rules, so each set of rules gets a number.
    games = [
        record.game(**overrides, name=f"{_config_name(record)} #{number}")
        for number, record in enumerate(examples.values(), 1)
    ]
    return dict(zip(examples, playable_configs(games, agents).values(), strict=True))
