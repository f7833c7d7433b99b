"""One player's parts in one config, put together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ...agents.team import FAULTS
from ..ratings import Outcome
from ..statistics import Estimate, estimate
from .parts import ALONE, EXPLOITABILITY, REGRET, RIVAL, PartResult
from .results import PlayerResult
from .suite import SuiteConfig

_LISTED_FORFEITS = 3  # Of each kind.


class Scorecard:
    """A player's results on each deal of `config`, from its `parts` in the order of the deals.

    Attributes:
        scores: Its score on each deal, by opponent. Where there are no rivals, under `ALONE`.
        cross_play: The same against the other agents of the benchmark.
        regret: Its arrays for `game.regret`, if the game has that.
    """

    def __init__(self, config: SuiteConfig, parts: Sequence[PartResult]) -> None:
        self._config = config
        self._game = config.game
        # In cross-play, a forfeit may be the other agent's.
        self._parts = [result for result in parts if not result.part.is_cross_play]
        blocks = defaultdict(list)
        for result in parts:
            blocks[result.part.opponent].append(result.per_deal)
        self.regret = self._game.regret.joined(blocks.pop(REGRET)) if REGRET in blocks else None
        self._exploitability = blocks.pop(EXPLOITABILITY, None)
        self.scores: dict[str, np.ndarray] = {}
        self.cross_play: dict[str, np.ndarray] = {}
        for opponent, per_deal in blocks.items():
            table = self.cross_play if opponent.startswith(RIVAL) else self.scores
            table[opponent.removeprefix(RIVAL)] = np.hstack([block["score"] for block in per_deal])

    @property
    def against(self) -> dict[str, np.ndarray]:
        """The same as `scores`, but empty where there are no rivals."""
        return {opponent: scores for opponent, scores in self.scores.items() if opponent != ALONE}

    @property
    def mean_score(self) -> np.ndarray:
        """On each deal, the mean score over the rated opponents."""
        unrated = self._config.unrated
        return np.mean([self.scores[name] for name in self.scores if name not in unrated], axis=0)

    @property
    def strength(self) -> np.ndarray:
        """On each deal, the figure that is normalised."""
        if self._game.competitive:
            # An opponent has not played itself, where it would have parity.
            parity = np.full_like(self.mean_score, 1 / self._game.players)
            return np.mean([self.scores.get(name, parity) for name in self._config.rated], axis=0)
        if self.regret:  # It says the same as the score, with less luck.
            return -self._game.regret.regret_per_deal(self.regret)
        return self.mean_score

    def outcomes(self, name: str) -> Iterator[Outcome]:
        """Yield the rated games of the player, as `name`. All games of a deal make one outcome."""
        seats = self._game.players
        for opponent, scores in self.against.items():
            if opponent in self._config.unrated:
                continue
            players = [name] + [opponent] * (seats - 1)
            for deal, wins in enumerate((seats * scores).tolist()):
                others = [(seats - wins) / (seats - 1)] * (seats - 1)
                yield Outcome(deal, players, [wins, *others])

    def figures(self, rating: Estimate | None, with_score: bool) -> PlayerResult:
        """Return the figures that all players have. The mean score is None unless `with_score`."""
        game = self._game
        bounds = game.score_bounds
        exploitability = None
        if self._exploitability:
            exploitability = game.spec.exploitability(game).summarise(self._exploitability)
        return {
            "score": estimate(self.mean_score, bounds) if with_score else None,
            "against": {name: estimate(scores, bounds) for name, scores in self.against.items()},
            "rating": rating,
            "regret": game.regret.summarise(self.regret) if game.regret else None,
            "exploitability": exploitability,
        }

    def conduct(self) -> PlayerResult:
        """Return the player's counts of games, moves and forfeits, and its time for a move."""
        forfeits: dict[str, list[dict[str, object]]] = {kind: [] for kind in FAULTS}
        for result in self._parts:
            for case in result.forfeits:
                forfeits[case.kind].append({"against": result.part.opponent, **case.model_dump()})
        moves = sum(result.moves for result in self._parts)
        seconds = sum(result.seconds for result in self._parts)
        return {
            "games": sum(result.games for result in self._parts),
            "moves": moves,
            "ms_per_move": 1000 * seconds / max(moves, 1),
            "forfeits": {kind: len(cases) for kind, cases in forfeits.items()},
            "first_forfeits": [
                case for cases in forfeits.values() for case in cases[:_LISTED_FORFEITS]
            ],
        }
