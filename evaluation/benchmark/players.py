"""One agent's parts in one config, put together."""

import collections
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...agents.team import FAULTS
from ..ratings import Outcome
from ..statistics import Estimate, estimate
from .parts import ALONE, EXPLOITABILITY, REGRET, RIVAL, PartResult
from .suite import Venue

_FORFEITS_LISTED = 3  # per agent, config and kind


class Player:
    """`scores` and `cross_play` hold a score per deal, by opponent and by other agent."""

    def __init__(self, venue: Venue, results: Sequence[PartResult]) -> None:
        self.game, self.rated = venue.game, (*venue.field.rated, ALONE)
        # In cross-play, a forfeit may be the other agent's.
        self.results = [each for each in results if not each.part.opponent.startswith(RIVAL)]
        tasks = collections.defaultdict(list)
        for result in results:
            tasks[result.part.opponent].append(result.per_deal)
        asked, self.exploited = tasks.pop(REGRET, None), tasks.pop(EXPLOITABILITY, None)
        self.asked = self.game.regret.joined(asked) if asked else None
        played = {key: np.concatenate([p["score"] for p in parts]) for key, parts in tasks.items()}
        self.scores = {key: each for key, each in played.items() if not key.startswith(RIVAL)}
        self.cross_play = {k.removeprefix(RIVAL): played[k] for k in played if k not in self.scores}

    @property
    def overall(self) -> np.ndarray:
        """Per deal, the mean score over the rated opponents."""
        return np.mean([each for name, each in self.scores.items() if name in self.rated], axis=0)

    @property
    def merit(self) -> np.ndarray:
        """Per deal, what is normalised. Without rivals, regret says it with less luck."""
        if not self.game.competitive:
            return -self.game.regret.regret_per_deal(self.asked) if self.asked else self.overall
        # One of the suite's own has not played itself, where it would have parity.
        parity = np.full_like(self.overall, 1 / self.game.players)
        return np.mean([self.scores.get(name, parity) for name in self.rated[:-1]], axis=0)

    def outcomes(self, name: str) -> Iterable[Outcome]:
        """A deal's rotations as one outcome, which is all that the fit uses."""
        seats = self.game.players
        for opponent, scores in self.scores.items():
            table = [name, *[opponent] * (seats - 1)]
            for deal, score in enumerate(scores.tolist() if opponent in self.rated else ()):
                rest = seats * (1 - score) / (seats - 1)
                yield Outcome(deal, table, [seats * score, *[rest] * (seats - 1)])

    def summary(self, rating: Estimate | None, scored: bool) -> dict[str, Any]:
        game, bounds = self.game, self.game.score_bounds
        exploitability: Any = game.spec.exploitability(game)
        return {
            "score": estimate(self.overall, bounds) if scored else None,
            "against": {
                opponent: estimate(scores, bounds)
                for opponent, scores in self.scores.items()
                if opponent != ALONE
            },
            "rating": rating,
            "regret": game.regret.summarise(self.asked) if game.regret else None,
            "exploitability": exploitability.summarise(self.exploited) if self.exploited else None,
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
