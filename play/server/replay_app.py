"""The server of `logikato play --replay`. Records hold every secret, so its link has a key."""

import asyncio
import hmac
import json
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query

from ...encoding import Game
from ...evaluation.records import Record, check
from ..limits import Limits
from ..playable import PlayableConfig, playable_configs
from ..refusal import RefusalError
from ..replays import replay_overview, replay_step
from .web import Token, make_app

LISTED_GAMES = 2_000


def replay_app(
    records: Sequence[Record],
    key: str,
    agents: Sequence[str] = (),
    language: str | None = None,
    /,
    **overrides: Any,
) -> FastAPI:
    """The agents that a record names are never loaded: only shipped ones and `agents` advise."""
    playables = _playables(records, agents, overrides)

    async def require_key(token: Token) -> None:
        if not hmac.compare_digest(token.encode(), key.encode()):
            raise RefusalError(401, "unknown_token", "open the link that the command printed")

    public = APIRouter()
    private = APIRouter(prefix="/records", dependencies=[Depends(require_key)])

    def find(number: int) -> tuple[Record, PlayableConfig]:
        if not 0 <= number < len(records):
            raise RefusalError(404, "not_found", f"there are {len(records)} games")
        return records[number], playables[_variant(records[number])]

    @public.get("/start")
    async def start() -> dict[str, Any]:
        return {"mode": "replay", "language": language}

    @private.get("")
    async def listing(around: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any]:
        """The batch of games that holds the game numbered `around`."""
        first = around - around % LISTED_GAMES
        games = [
            {"config": each.config.get("name", ""), "names": each.agents, "finished": each.finished}
            for each in records[first : first + LISTED_GAMES]
        ]
        return {"count": len(records), "first": first, "batch": LISTED_GAMES, "games": games}

    @private.get("/{number}")
    async def replay(number: int) -> dict[str, Any]:
        record, playable = find(number)
        await asyncio.to_thread(check, record, playable.host.game)
        return replay_overview(playable, len(record.actions), record.agents)

    @private.get("/{number}/step")
    async def look(number: int, step: Annotated[int, Query(ge=0)], agent: str) -> dict[str, Any]:
        record, playable = find(number)
        return await replay_step(playable, record.seed, record.actions, step, agent)

    return make_app([public, private], [playable.host for playable in playables.values()], Limits())


def _variant(record: Record) -> str:
    return json.dumps([record.config, record.catalogue_fingerprint], sort_keys=True)


def _playables(
    records: Sequence[Record], agents: Sequence[str], overrides: dict[str, Any]
) -> dict[str, PlayableConfig]:
    examples = {_variant(record): record for record in records}
    # Records may use one config name for different rules, so each variant is numbered.
    games: list[Game] = [
        record.game(**overrides, name=f"{record.config.get('name', '')!s:.100} #{number}")
        for number, record in enumerate(examples.values(), 1)
    ]
    return dict(zip(examples, playable_configs(games, agents).values(), strict=True))
