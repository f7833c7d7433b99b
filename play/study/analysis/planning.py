"""How many participants a study takes, by simulating it with scripted stand-ins for people."""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ....agents import make_team, roster
from ....agents.agent import as_batch
from ....agents.scripted import RandomAgent
from ....encoding import Game, Observation
from ....errors import LogikatoError, check_range
from ....evaluation.luck import value_function_of
from ....evaluation.matches import evaluation_seeds, play_deals
from ....evaluation.report.tables import Table
from ....evaluation.statistics import Estimate
from ....evaluation.workers import Workers
from ..file import Study
from ..schedule import Schedule
from .results import ALONE
from .statistics import FEWEST_GROUPS, clustered_estimate, score_bounds

SLIPS = 0.02  # the share of a stand-in's moves that are random: no two people play a deal alike
_KINDS = {"raw": "raw", "luck_corrected": "luck-corrected"}
_STUDIES = 60  # simulated for each number of participants
_SIZES = (1, 2, 4, 8)  # times the fewest participants that give an interval


class StandIn:
    """An agent that sometimes slips. Like a person, it states no probabilities."""

    def __init__(self, agent: Any, game: Game, seed: int) -> None:
        self._team, self._slip = make_team(agent, game, seed), RandomAgent(game, seed)
        self._random = np.random.default_rng([seed, 1])
        if not self._team.batched:
            raise LogikatoError(f"{agent} cannot stand in for people: it has a memory")

    def act(self, observation: Observation) -> int:
        return int(self.act_batch(as_batch(observation))[0])

    def act_batch(self, observations: Observation) -> np.ndarray:
        chosen = self._team.act([], observations)
        slips = self._random.random(len(chosen)) < SLIPS
        return np.where(slips, self._slip.act_batch(observations), chosen)


class Pool(NamedTuple):
    """An agent's scores, as stand-ins x deals x the person's seat."""

    raw: np.ndarray
    luck_corrected: np.ndarray | None


def stand_ins_for(game: Game) -> list[str]:
    """The scripted agents that try to win."""
    quick = [name for name, entry in roster(game).items() if entry.scripted and not entry.slow]
    return [name for name in quick if name != "random"] or ["random"]


def play_pool(
    game: Game, agent: Any, people: Sequence[str], seeds: np.ndarray, workers: Workers | None = None
) -> Pool:
    raw, luck = [], []
    others = slice(1 if game.players > 1 else 0, None)
    for person in people:
        stand_in = functools.partial(_stand_in, person, game)
        lineup = [stand_in] + [agent] * (game.players - 1)
        played = play_deals(game, lineup, seeds, workers, keep_actions=False, luck=True)
        raw.append(played.game_scores[..., others].mean(axis=-1))
        luck += [] if played.luck is None else [played.luck[..., others].mean(axis=-1)]
    return Pool(np.array(raw), np.array(raw) - luck if luck else None)


def _stand_in(agent: str, game: Game, config: Any, seed: int) -> StandIn:
    return StandIn(agent, game, seed)


def simulate(
    scores: np.ndarray,
    schedule: Schedule,
    games: int,
    participants: int,
    studies: int,
    bounds: tuple[float, float] | None = None,
) -> list[Estimate]:
    """An agent's estimate in studies whose people and deals are drawn from one array of a pool."""
    slots, indices, groups, blocks, seats = np.array(
        [
            (slot, index, schedule.mirror_group(slot), fixture.deal[0], fixture.seat)
            for slot in range(participants)
            for index in range(games)
            if (fixture := schedule.fixture(slot, index)).agent == 0
        ]
    ).T
    random, estimates = np.random.default_rng(0), []
    for _ in range(studies):
        people = random.integers(len(scores), size=participants)
        deals = random.integers(scores.shape[1], size=(blocks.max() + 1, games))
        values = scores[people[slots], deals[blocks, indices], seats]
        estimates.append(clustered_estimate(values, groups.tolist(), bounds))
    return estimates


def plan(
    study: Study,
    width: float,
    people: Sequence[str] = (),
    deals: int = 200,
    workers: Workers | None = None,
) -> dict[str, Any]:
    """What `logikato study plan` prints. `width` is that of an agent's whole 95% interval."""
    if not 0.001 <= width < math.inf:
        raise LogikatoError(f"the width must be 0.001 or more, not {width}")
    check_range("deals", deals, 20, 100_000)
    game, schedule = study.game, study.schedule
    people, block = list(people) or stand_ins_for(game), schedule.agents * schedule.seats
    fewest = block * math.ceil(FEWEST_GROUPS / schedule.agents)

    def forecast(scores: np.ndarray) -> dict[str, Any]:
        widths, bounds = {}, score_bounds(game)
        for count in (fewest * size for size in _SIZES):
            found = simulate(scores, schedule, study.options.games, count, _STUDIES, bounds)
            widths[count] = float(np.mean([each.high - each.low for each in found]))
        # Between and beyond the simulated sizes, a width falls with the root of the number.
        near = next((count for count in widths if widths[count] <= width), max(widths))
        blocks = math.ceil(near * (widths[near] / width) ** 2 / block)
        too_few = [count + block for count in widths if count < near]
        return {"widths": widths, "participants": max(block * blocks, fewest, *too_few)}

    agents = {}
    for label, written in (study.options.agents or {ALONE: ""}).items():
        stand_ins, seeds = list(map(study.agent, people)), evaluation_seeds(deals)
        raw, corrected = play_pool(game, study.agent(written), stand_ins, seeds, workers)
        agents[label] = {
            "score": float(raw.mean()),
            "raw": forecast(raw),
            "luck_corrected": None if corrected is None else forecast(corrected),
        }
    return {
        "width": width,
        "people": people,
        "deals": deals,
        "value_function": value_function_of(game),
        "agents": agents,
    }


def plan_table(result: dict[str, Any]) -> Table:
    rows = [
        (agent, kind, *(f"{each:.3f}" for each in own["widths"].values()), own["participants"])
        for agent, forecasts in result["agents"].items()
        for key, kind in _KINDS.items()
        if (own := forecasts[key])
    ]
    sizes = map(str, next(iter(result["agents"].values()))["raw"]["widths"])
    title = "The mean width of the 95% interval, by the number of participants"
    return Table(title, ("agent", "score", *sizes, f"needed for {result['width']:g}"), rows)


def plan_verdict(result: dict[str, Any]) -> str:
    agents = result["agents"].values()
    needs = [
        f"{max(agent[key]['participants'] for agent in agents):,} with the {kind}"
        for key, kind in _KINDS.items()
        if key == "raw" or result["value_function"]
    ]
    return (
        f"Participants who finish, for a width of {result['width']:g}: {' score, '.join(needs)} "
        f"one. Scripted players stood in for them: {', '.join(result['people'])}. People who are "
        "closer to an agent's strength, or differ more among themselves, widen its interval."
    )
