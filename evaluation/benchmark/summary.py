"""From the parts of a benchmark to its scores, ratings, regret, differences and spread."""

import collections
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...encoding import Game, load_game
from ..matches import parity_of
from ..ratings import Outcome, fit_ratings
from ..referee import FAULTS
from ..statistics import Estimate, difference, estimate, spread
from . import suite
from .folder import Plan
from .parts import ALONE, REGRET, PartResult

_FORFEITS_LISTED = 3  # per agent, config and kind


def summarise(
    plan: Plan, results: Sequence[PartResult], methods: list[list[str]]
) -> dict[str, Any]:
    """`results` are in the order of the deals. `methods` groups runs that differ in their seed."""
    configs: dict[str, dict[tuple[bool, str], list[PartResult]]] = {}
    for result in results:
        players = configs.setdefault(result.part.config, {})
        players.setdefault((result.part.reference, result.part.agent), []).append(result)
    return plan.model_dump(exclude={"configs"}) | {
        "methods": methods,
        "configs": {
            name: _config(load_game(name), players, methods) for name, players in configs.items()
        },
    }


class _Player:
    """One agent's parts in one config."""

    def __init__(self, game: Game, results: list[PartResult]) -> None:
        self.game, self.results = game, results
        tasks = collections.defaultdict(list)
        for result in results:
            tasks[result.part.opponent].append(result.per_deal)
        asked = tasks.pop(REGRET, None)
        self.asked = game.regret.joined(asked) if asked else None
        self.scores = {
            opponent: np.concatenate([part["score"] for part in parts])
            for opponent, parts in tasks.items()
        }

    @property
    def overall(self) -> np.ndarray:
        """Per deal, the mean score over the opponents."""
        return np.mean(list(self.scores.values()), axis=0)

    def outcomes(self, name: str) -> Iterable[Outcome]:
        """A deal's rotations as one outcome, which is all that the fit uses."""
        seats = self.game.players
        for opponent, scores in self.scores.items():
            table = [name, *[opponent] * (seats - 1)]
            for deal, score in enumerate(scores.tolist()):
                rest = seats * (1 - score) / (seats - 1)
                yield Outcome(deal, table, [seats * score, *[rest] * (seats - 1)])

    def summary(self, rating: Estimate | None, scored: bool) -> dict[str, Any]:
        bounds, module = self.game.score_bounds, self.game.regret
        return {
            "score": estimate(self.overall, bounds) if scored else None,
            "against": {
                opponent: estimate(scores, bounds)
                for opponent, scores in self.scores.items()
                if opponent != ALONE
            },
            "rating": rating,
            "regret": module.summarise(self.asked) if module else None,
        }

    def conduct(self) -> dict[str, Any]:
        forfeits = [
            {"against": result.part.opponent, **forfeit.model_dump()}
            for result in self.results
            for forfeit in result.forfeits
        ]
        by_kind = {kind: [each for each in forfeits if each["kind"] == kind] for kind in FAULTS}
        moves = sum(result.moves for result in self.results)
        return {
            "games": sum(result.games for result in self.results),
            "moves": moves,
            "ms_per_move": 1000 * sum(result.seconds for result in self.results) / max(moves, 1),
            "forfeits": {kind: len(cases) for kind, cases in by_kind.items()},
            "first_forfeits": [
                case for cases in by_kind.values() for case in cases[:_FORFEITS_LISTED]
            ],
        }


def _config(
    game: Game, players: dict[tuple[bool, str], list[PartResult]], methods: list[list[str]]
) -> dict[str, Any]:
    agents = {name: _Player(game, parts) for (own, name), parts in players.items() if not own}
    references = {
        name: _Player(game, players.get((True, name), []))
        for name in suite.OPPONENTS[game.config.name]
    }
    ladder: dict[str, Estimate] = {}
    ratings: dict[str, Estimate] = {}
    if game.competitive:
        background = [one for name, each in references.items() for one in each.outcomes(name)]
        ladder = fit_ratings(background, suite.ANCHOR)
        # A fit for each agent, so that its rating does not depend on who else is in the run.
        for name, player in agents.items():
            ratings[name] = fit_ratings([*background, *player.outcomes("")], suite.ANCHOR)[""]
    return {
        "rules": game.config.rules(),
        "catalogue_fingerprint": game.fingerprint,
        "parity": parity_of(game),
        "agents": {
            name: player.summary(ratings.get(name), scored=True) | player.conduct()
            for name, player in agents.items()
        },
        "references": {
            name: player.summary(ladder.get(name), scored=not game.competitive)
            for name, player in references.items()
        },
        "differences": _differences(game, agents, references),
        "spread": [
            {"agents": runs, "score": spread([agents[run].overall.mean() for run in runs])}
            | {"against": _spread_against(game, [agents[run] for run in runs])}
            for method in methods
            if len(runs := [name for name in method if name in agents]) > 1
        ],
    }


def _differences(
    game: Game, agents: dict[str, _Player], references: dict[str, _Player]
) -> list[dict[str, Any]]:
    """The first agent less each other one; without rivals, also less each yardstick."""
    (first, lead), *others = agents.items()
    rivals = [(name, player, False) for name, player in others]
    if not game.competitive:
        rivals += [(name, player, True) for name, player in references.items()]
    bounds, module = game.score_bounds, game.regret
    return [
        {"agent": first, "other": name, "other_is_reference": is_reference}
        | difference(lead.overall, player.overall, bounds)
        | {
            "against": {
                opponent: difference(scores, player.scores[opponent], bounds)
                for opponent, scores in lead.scores.items()
                if opponent != ALONE
            },
            "regret": module.difference(lead.asked, player.asked) if module else None,
        }
        for name, player, is_reference in rivals
    ]


def _spread_against(game: Game, runs: list[_Player]) -> dict[str, Any]:
    opponents = runs[0].scores if game.competitive else ()
    return {name: spread([run.scores[name].mean() for run in runs]) for name in opponents}
