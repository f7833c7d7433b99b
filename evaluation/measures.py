"""Measures beside the score that only some games offer. A game's `GameSpec` returns them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from ..agents import AgentLike, Team, make_team
from ..encoding import Game
from ..language_models.tally import Tally
from .matches import in_blocks, team_seed
from .records import Record
from .statistics import Estimate
from .workers import Workers

PerDeal = dict[str, np.ndarray]  # Arrays by name, each with a row for each deal.
Summary = dict[str, Any]  # Figures by name, as the JSON shows them.
Tallies = Mapping[str, Tally]  # By agent.


class Regret(Protocol):
    """Play measured against a known optimum. `game` is always the game's own kind of `Game`."""

    def question_regrets(self, record: Record, game: Any, /) -> Sequence[Any]:
        """Return an object with the `step` and `regret` of each decision in `record`."""

    def ask_everywhere(self, game: Any, team: Team, name: str, seeds: np.ndarray, /) -> Any:
        """Let `team` play every case of each deal. The result's `per_deal()` has the arrays."""

    def joined(self, blocks: Sequence[Mapping[str, Any]], /) -> PerDeal:
        """Return the arrays of several blocks of deals as one."""

    def regret_per_deal(self, per_deal: PerDeal, /) -> np.ndarray:
        """Return the regret on each deal."""

    def difference(self, first: PerDeal, second: PerDeal, /) -> Estimate:
        """Return one agent's regret less another's, on the same deals."""

    def summarise(self, per_deal: PerDeal, /) -> Summary:
        """Return an agent's figures, among them its "regret"."""


class Exploitability(Protocol):
    """What an opponent gains who knows how an agent plays."""

    def measure(self, game: Any, team: Team, name: str, seeds: np.ndarray, /) -> PerDeal:
        """Measure `team` on one block of deals. `name` stands for it in errors."""

    def summarise(self, blocks: Sequence[Mapping[str, Any]], /) -> Summary:
        """Return an agent's figures from all blocks, among them the "total"."""


class OwnWords(Protocol):
    """What agents achieve with moves in free text, in a game that `takes_words`."""

    def summarise(self, records: Iterable[Record], game: Any, /) -> dict[str, Summary]:
        """Return the figures of each agent in `records`."""

    def judge_tally(self, game: Any, /) -> Tally | None:
        """Return the tally of the judge in this process, if that is a language model."""


def measure_regret(
    game: Game,
    agents: Mapping[str, AgentLike],
    seeds: np.ndarray,
    workers: Workers,
    tallies: Tallies | None = None,
) -> dict[str, PerDeal]:
    """Return each agent's arrays for `game.regret`, or none if the optimum is not known.

    The calls to language models are added to `tallies`.
    """
    if game.regret is None:
        return {}
    blocks = _measure_in_blocks(_regret_of_block, game, agents, seeds, workers, tallies)
    return {name: game.regret.joined(blocks[name]) for name in agents}


def measure_exploitability(
    game: Game,
    agents: Mapping[str, AgentLike],
    seeds: np.ndarray,
    workers: Workers,
    tallies: Tallies | None = None,
) -> dict[str, Summary]:
    """Return each agent's figures, or none if the equilibrium is not known.

    The calls to language models are added to `tallies`.
    """
    exploitability = game.spec.exploitability(game)
    if exploitability is None:
        return {}
    blocks = _measure_in_blocks(_exploitability_of_block, game, agents, seeds, workers, tallies)
    return {name: exploitability.summarise(blocks[name]) for name in agents}


def _regret_of_block(game: Game, team: Team, name: str, seeds: np.ndarray) -> PerDeal:
    return game.regret.ask_everywhere(game, team, name, seeds).per_deal()


def _exploitability_of_block(game: Game, team: Team, name: str, seeds: np.ndarray) -> PerDeal:
    return game.spec.exploitability(game).measure(game, team, name, seeds)


def _measure_in_blocks(
    measure: Callable[[Game, Team, str, np.ndarray], PerDeal],
    game: Game,
    agents: Mapping[str, AgentLike],
    seeds: np.ndarray,
    workers: Workers,
    tallies: Tallies | None,
) -> dict[str, list[PerDeal]]:
    def measure_all(block: np.ndarray) -> dict[str, tuple[PerDeal, Tally]]:
        # One worker takes all agents on a block, so that they share the solutions of its deals.
        results = {}
        for name, agent in agents.items():
            team = make_team(agent, game, team_seed(block, 0))
            results[name] = measure(game, team, name, block), team.tally()
        return results

    blocks: dict[str, list[PerDeal]] = {name: [] for name in agents}
    for results in workers.map(measure_all, in_blocks(seeds)):
        for name, (per_deal, tally) in results.items():
            blocks[name].append(per_deal)
            if tallies:
                tallies[name].merge(tally)
    return blocks
