"""How many participants a study takes, by simulating it with scripted stand-ins for people."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, TypedDict

import numpy as np
from pydantic import Field

from ....agents import AgentLike, make_team
from ....agents.agent import as_batch
from ....agents.lookup import quick_scripted_agents
from ....agents.scripted import RandomAgent
from ....configs import Config
from ....encoding import Game, Observation
from ....errors import LogikatoError
from ....evaluation.luck import value_function_of
from ....evaluation.matches import evaluation_seeds, play_deals
from ....evaluation.report import Part, Table
from ....evaluation.scores import Scores
from ....evaluation.statistics import Bounds
from ....evaluation.workers import Workers
from ....validation import Real, Whole, checked
from ... import JsonObject
from ..file import Study
from ..schedule import Schedule
from .results import ALONE
from .statistics import agent_score_bounds, fewest_groups

_SLIP_RATE = 0.02  # The share of a stand-in's moves that are random, as no two people play alike.
_STUDIES = 60  # Simulated for each number of participants.
_SIZES = (1, 2, 4, 8)  # As multiples of the fewest participants that give an interval.


class _StandIn:
    """An agent that sometimes slips. Like a person, it states no probabilities."""

    def __init__(self, agent: AgentLike, game: Game, config: Config, seed: int) -> None:
        self._team = make_team(agent, game, seed)
        self._slip = RandomAgent(game, seed)
        self._random = np.random.default_rng([seed, 1])
        if not self._team.batched:
            raise LogikatoError(f"{agent} cannot stand in for people: it has a memory")

    def act(self, observation: Observation) -> int:
        return int(self.act_batch(as_batch(observation))[0])

    def act_batch(self, observations: Observation) -> np.ndarray:
        chosen = self._team.act([], observations)
        slips = self._random.random(len(chosen)) < _SLIP_RATE
        return np.where(slips, self._slip.act_batch(observations), chosen)


class Pool(NamedTuple):
    """An agent's games against stand-ins, from which studies are drawn.

    Its `scores` and `luck` have the axes stand-in, deal and the stand-in's seat.
    """

    scores: np.ndarray
    luck: np.ndarray | None
    bounds: Bounds | None


def play_pool(
    game: Game,
    agent: AgentLike,
    people: Sequence[AgentLike],
    seeds: np.ndarray,
    workers: Workers | None = None,
) -> Pool:
    """Play `agent` against a stand-in for each of `people`, on the deals `seeds`."""
    # Where people play alone, the score that counts is their own.
    places = slice(1, None) if game.players > 1 else slice(None)
    scores = []
    luck = []
    for person in people:
        lineup = [functools.partial(_StandIn, person, game)] + [agent] * (game.players - 1)
        played = play_deals(game, lineup, seeds, workers, keep_actions=False, luck=True)
        scores.append(played.game_scores[..., places].mean(axis=-1))
        if played.luck is not None:
            luck.append(played.luck[..., places].mean(axis=-1))
    return Pool(np.array(scores), np.array(luck) if luck else None, agent_score_bounds(game))


def simulate(pool: Pool, schedule: Schedule, games: int, participants: int) -> Iterator[Scores]:
    """Yield the first agent's scores in one study after another, drawn from its `pool`.

    Each study has that many `participants`, who play that many `games` by the `schedule`.
    """
    fixtures = [
        (slot, index, schedule.mirror_group(slot), fixture.deal[0], fixture.seat)
        for slot in range(participants)
        for index in range(games)
        if (fixture := schedule.fixture(slot, index)).agent == 0
    ]
    slots, indices, groups, blocks, seats = np.transpose(fixtures)
    stand_ins, pool_deals, _ = pool.scores.shape
    generator = np.random.default_rng(0)
    while True:
        people = generator.integers(stand_ins, size=participants)
        deals = generator.integers(pool_deals, size=(blocks.max() + 1, games))
        drawn = (people[slots], deals[blocks, indices], seats)
        luck = None if pool.luck is None else pool.luck[drawn]
        yield Scores(pool.scores[drawn], groups, pool.bounds, luck)


class Forecast(TypedDict):
    """An interval's mean `widths` by number of participants, and the `participants` needed."""

    widths: dict[int, float]
    participants: int


def _forecast(study: Study, pool: Pool, wanted_width: float) -> Forecast:
    schedule = study.schedule
    block = schedule.agents * schedule.seats
    fewest = block * math.ceil(fewest_groups(pool.bounds) / schedule.agents)
    widths = {}
    for multiple in _SIZES:
        studies = simulate(pool, schedule, study.options.games, multiple * fewest)
        margins = [next(studies).luck_corrected().estimate().margins for _ in range(_STUDIES)]
        widths[multiple * fewest] = float(np.sum(margins) / _STUDIES)
    # Between and beyond the simulated sizes, a width falls with the root of the number.
    nearest = next((size for size in widths if widths[size] <= wanted_width), max(widths))
    blocks = math.ceil(nearest * (widths[nearest] / wanted_width) ** 2 / block)
    # A size that was simulated and fell short is too few, whatever the root says.
    floors = [size + block for size in widths if size < nearest]
    return {"widths": widths, "participants": max(block * blocks, fewest, *floors)}


@checked
def plan(
    study: Study,
    width: Annotated[Real, Field(ge=0.001)],
    people: Sequence[str] = (),
    deals: Annotated[Whole, Field(ge=20, le=100_000)] = 200,
    workers: Workers | None = None,
) -> JsonObject:
    """Return what `logikato study plan --json` prints.

    Args:
        study: The study to plan.
        width: The width that is wanted for each agent's whole 95% interval.
        people: The agents that stand in for people. By default, the scripted ones that try to win.
        deals: How many deals to play, from which the studies are then drawn.
        workers: Where to play.
    """
    game = study.game
    people = list(people) or quick_scripted_agents(game)[1:] or ["random"]
    stand_ins = [study.agent(person) for person in people]
    agents = {}
    for label, agent in (study.options.agents or {ALONE: ""}).items():
        pool = play_pool(game, study.agent(agent), stand_ins, evaluation_seeds(deals), workers)
        agents[label] = {
            "score": float(pool.scores.mean()),
            "raw": _forecast(study, pool._replace(luck=None), width),
            "luck_corrected": None if pool.luck is None else _forecast(study, pool, width),
        }
    return {
        "width": width,
        "people": people,
        "deals": deals,
        "value_function": value_function_of(game),
        "agents": agents,
    }


def plan_report(result: JsonObject) -> list[Part]:
    """Return the table and the conclusion for what `plan` has returned."""
    kinds = {"raw": "raw"}
    if result["value_function"]:
        kinds["luck_corrected"] = "luck-corrected"
    agents = result["agents"]
    table = Table(
        "The mean width of the 95% interval, by the number of participants",
        [
            {"agent": agent, "kind": kinds[key], "size": size, "width": width, **agents[agent][key]}
            for agent in agents
            for key in kinds
            for size, width in agents[agent][key]["widths"].items()
        ],
        {
            "agent": "{agent}",
            "score": "{kind}",
            f"needed for {result['width']:g}": "{participants}",
            "width": "{width:.3f}",
        },
        across="size",
    )
    needs = [
        f"{max(agent[key]['participants'] for agent in agents.values()):,} with the {kind} score"
        for key, kind in kinds.items()
    ]
    conclusion = (
        f"Participants who finish, for a width of {result['width']:g}: {', '.join(needs)}. "
        f"Scripted players stood in for them: {', '.join(result['people'])}. People who are "
        "closer to an agent's strength, or differ more among themselves, widen its interval."
    )
    return [table, conclusion]
