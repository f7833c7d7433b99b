"""Playing deals between agents, each deal from every seat rotation."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..agents import Team, make_team
from ..encoding import Game, load_game
from ..engine import Engine
from ..errors import IllegalActionError, LogikatoError
from ..rules.chance import AGENT, FIRST_EVALUATION_SEED, stream

DEALS_PER_SET = 1 << 20
# Deals are played in blocks that share nothing, so results do not depend on who plays which.
BLOCK = 100


def evaluation_seeds(deals: int, deal_set: int = 0) -> np.ndarray:
    """Seeds that training never draws. Different sets share none."""
    if not 1 <= deals <= DEALS_PER_SET or not 0 <= deal_set < 1 << 31:
        raise LogikatoError(f"deals must be 1 to {DEALS_PER_SET:,}, and their seed 0 to 2**31 - 1")
    return FIRST_EVALUATION_SEED + deal_set * DEALS_PER_SET + np.arange(deals)


@dataclass
class Played:
    """Games between a line-up of one agent per seat. The first axes are deal and rotation.

    In rotation r, the line-up's agent i has seat (i + r) % players.
    """

    seeds: np.ndarray  # deals
    returns: np.ndarray  # deals x rotations x line-up
    actions: list[list[list[int]]]  # deals x rotations x moves
    moves: np.ndarray  # per line-up entry
    seconds: np.ndarray  # per line-up entry

    def scores(self, game: Game) -> np.ndarray:
        """deals x line-up: the mean score over a deal's rotations."""
        return game.scores(self.returns).mean(axis=1)


def against_copies(game: Game, agent: Any, opponent: Any) -> list[Any]:
    """The line-up of `agent` against copies of `opponent`; without rivals, all seats are its."""
    return [agent] + [opponent if game.competitive else agent] * (game.players - 1)


def play_deals(config: Any, lineup: Sequence[Any], seeds: np.ndarray) -> Played:
    """`lineup` holds anything that `make_agent` takes, one per seat."""
    game = load_game(config)
    if len(lineup) != game.players:
        raise LogikatoError(f"{game.config.name} has {game.players} seats, not {len(lineup)}")
    teams = [make_team(agent, game, 0) for agent in lineup]
    # When one agent holds every seat, rotating would only replay the game.
    rotations = game.players if game.competitive or any(a != lineup[0] for a in lineup) else 1
    blocks = [
        play_block(game, teams, seeds[first : first + BLOCK], rotations)
        for first in range(0, len(seeds), BLOCK)
    ]
    return Played(
        seeds=np.asarray(seeds),
        returns=np.concatenate([block.returns for block in blocks]),
        actions=[deal for block in blocks for deal in block.actions],
        moves=np.sum([block.moves for block in blocks], axis=0),
        seconds=np.sum([block.seconds for block in blocks], axis=0),
    )


def play_block(game: Game, teams: Sequence[Team], seeds: np.ndarray, rotations: int) -> Played:
    """All these games at once. The outcome depends only on the agents and the seeds."""
    players, deals = game.players, len(seeds)
    engine = Engine(game, deals * rotations, 0)
    engine.start(engine.all_rows, np.repeat(seeds, rotations))
    shifts = engine.all_rows % rotations
    for index, team in enumerate(teams):
        team.reset(stream(int(seeds[0]), AGENT, -1 - index))
        for row in range(0 if team.batched else engine.num_games):
            team.begin(row, stream(int(seeds[row // rotations]), AGENT, -1 - index - row * players))
    returns = np.zeros((engine.num_games, players))
    history: list[list[int]] = [[] for _ in engine.all_rows]
    moves, seconds = np.zeros(players, np.int64), np.zeros(players)
    while (engine.seats >= 0).any():
        for index, team in enumerate(teams):
            rows = np.flatnonzero(engine.seats == (index + shifts) % players)
            if not len(rows):
                continue
            seen = {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
            started = time.perf_counter()
            actions = team.act(rows.tolist(), seen)
            seconds[index] += time.perf_counter() - started
            moves[index] += len(rows)
            try:
                engine.step(actions, rows, restart=False)
            except IllegalActionError as error:
                raise LogikatoError(f"agent {index + 1} of the line-up chose an {error}") from None
            returns[rows] += engine.rewards[rows]
            for row, action in zip(rows.tolist(), np.asarray(actions).tolist(), strict=True):
                history[row].append(action)
    seats = (np.arange(players) + shifts[:, None]) % players
    by_agent = np.take_along_axis(returns, seats, axis=1).reshape(deals, rotations, players)
    by_deal = [history[first : first + rotations] for first in range(0, len(history), rotations)]
    return Played(np.asarray(seeds), by_agent, by_deal, moves, seconds)


def score_per_deal(config: Any, agent: Any, opponent: Any, seeds: np.ndarray) -> np.ndarray:
    """The score of `agent` against copies of `opponent` (ignored where there is no rival)."""
    game = load_game(config)
    return play_deals(game, against_copies(game, agent, opponent), seeds).scores(game)[:, 0]
