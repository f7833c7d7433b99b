"""How often does a study's 95% interval cover an agent's true score against people?

    python benchmarks/study_coverage.py

Simulated studies of 30 participants follow the real schedule and use the report's interval. A
seat wins with a chance proportional to exp(strength + luck). People's strengths differ, and luck
belongs to the deal and the seat. The true score is the mean of four million simulated games.
"""

import argparse
from typing import NamedTuple

import numpy as np
from logikato.play.study.analysis.statistics import clustered_estimate
from logikato.play.study.schedule import Schedule
from scipy.special import softmax

PARTICIPANTS = 30


class Scenario(NamedTuple):
    seats: int = 2
    agents: int = 2
    games: int = 4
    lead: float = 0.5  # the agent's strength; people's is 0 on average
    spread: float = 1.0  # the standard deviation of people's strengths
    deal_edge: float = 0.7  # the standard deviation of what the deal gives a seat
    leaving: float = 0.0  # the chance of stopping after each game


SCENARIOS = {
    "2 agents, 4 games each": Scenario(),
    "1 agent, 10 games each": Scenario(agents=1, games=10),
    "3 agents, 6 games each": Scenario(agents=3, games=6),
    "people differ widely": Scenario(spread=2.5, games=8),
    "the deal decides most": Scenario(deal_edge=3.0),
    "a far stronger agent": Scenario(lead=3.0),
    "four seats": Scenario(seats=4),
    "a third leave early": Scenario(leaving=0.13),
}


def person_wins(
    scenario: Scenario, strengths: np.ndarray, deal_edge: np.ndarray, seats: np.ndarray
) -> np.ndarray:
    """The person's chance in each game; `deal_edge` has a column per seat."""
    games = np.arange(len(seats))
    logits = deal_edge + scenario.lead
    logits[games, seats] += strengths - scenario.lead
    return softmax(logits, axis=1)[games, seats]


def true_score(scenario: Scenario, random: np.random.Generator, games: int = 4_000_000) -> float:
    deal_edge = random.normal(0, scenario.deal_edge, (games, scenario.seats))
    strengths = random.normal(0, scenario.spread, games)
    wins = person_wins(scenario, strengths, deal_edge, np.zeros(games, int))
    return float(1 - wins.mean()) / (scenario.seats - 1)


def coverage(scenario: Scenario, studies: int, seed: int = 0) -> tuple[float, float, float]:
    """The true score, the share of intervals that cover it, and their mean width."""
    random, schedule = np.random.default_rng(seed), Schedule(scenario.agents, scenario.seats)
    slots, indices, groups, blocks, seats = np.array(
        [
            (slot, index, schedule.mirror_group(slot), fixture.deal[0], fixture.seat)
            for slot in range(PARTICIPANTS)
            for index in range(scenario.games)
            if (fixture := schedule.fixture(slot, index)).agent == 0
        ]
    ).T
    truth, highest, intervals = true_score(scenario, random), 1 / (scenario.seats - 1), []
    for _ in range(studies):
        strengths = random.normal(0, scenario.spread, PARTICIPANTS)[slots]
        deal_edge = random.normal(
            0, scenario.deal_edge, (PARTICIPANTS, scenario.games, scenario.seats)
        )
        chances = person_wins(scenario, strengths, deal_edge[blocks, indices], seats)
        scores = (random.random(len(chances)) >= chances) * highest
        played = indices < random.geometric(scenario.leaving or 1e-9, PARTICIPANTS)[slots]
        intervals.append(clustered_estimate(scores[played], groups[played], (0, highest)))
    _, low, high = np.array(intervals).T
    return truth, float(np.mean((low <= truth) & (truth <= high))), float(np.mean(high - low))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| scenario | true score | coverage | mean width |\n|---|---|---|---|")
    for name, scenario in SCENARIOS.items():
        truth, covered, width = coverage(scenario, options.studies, options.seed)
        print(f"| {name} | {truth:.3f} | {covered:.1%} | {width:.3f} |", flush=True)


if __name__ == "__main__":
    main()
