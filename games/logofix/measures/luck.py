"""LogoFix's luck: where the chip lay, and which question an agent drew.

An asker does not see the chip, so where the hider's odds are known, each answer is a chance event:
a no has the odds of the remaining stones that would give it. Expectations are exact.

The values are those of model askers, worked out and never fitted. Each puts a fixed share of the
remaining stones on the no side. A seat is taken for the one nearest to its questions so far.
"""

import functools

import numpy as np

from ....encoding import Game
from ....evaluation.luck import Ledger, Turn
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION
from ..rules.state import ASK, HIDE

_NO_SHARES = np.linspace(0.15, 0.85, 15)  # of the model askers
_USUAL_SHARE = 0.3
_TELLING_STONES = 6  # a question about fewer says little of its asker
_RACE_GAMES = 512
_PLACES = np.arange(GRID)


def applies(game: LogoFix) -> bool:
    """A hider who votes gives away where the chip may be, and open questions have no odds."""
    return not (game.is_matching or game.takes_words or game.config.disputes == "vote")


def _no_sides(stones: int, share: float) -> list[tuple[int, float]]:
    """How many stones a model asker puts on the no side, with the chance of each number."""
    size = min(max(share * stones, 1), stones - 1)
    return [(int(size), 1 - size % 1), (min(int(size) + 1, stones - 1), size % 1)]


@functools.cache
def _noes() -> np.ndarray:
    """model askers x stones x n: the chance of n more noes."""
    chances = np.zeros((len(_NO_SHARES), GRID + 1, GRID))
    chances[:, :2, 0] = 1
    for own, share in zip(chances, _NO_SHARES, strict=True):
        for stones in range(2, GRID + 1):
            for no, weight in _no_sides(stones, share):
                own[stones] += weight * (stones - no) / stones * own[stones - no]
                own[stones, 1:] += weight * no / stones * own[no, :-1]
    return chances


@functools.cache
def _duel_scores(rounds: int) -> np.ndarray:
    """The first of two model askers' score, by the rounds left and its lead in points."""
    fresh = _noes()[:, GRID]
    more = np.sign(_PLACES - _PLACES[:, None])  # the first one's noes x the second one's
    wins, ties, losses = (fresh @ (more == sign) @ fresh.T for sign in (1, 0, -1))
    scores = np.zeros((len(fresh), len(fresh), rounds, 2 * rounds + 3))
    scores[:, :, 0] = (np.sign(np.arange(-rounds - 1, rounds + 2)) + 1) / 2
    for left in range(1, rounds):
        then = np.pad(scores[:, :, left - 1], ((0, 0), (0, 0), (1, 1)), "edge")
        scores[:, :, left] = wins[..., None] * then[..., 2:] + losses[..., None] * then[..., :-2]
        scores[:, :, left] += ties[..., None] * then[..., 1:-1]
    return scores


@functools.cache
def _finders(askers: int) -> np.ndarray:
    """stones x askers: who finds the chip, counted from the one to ask."""
    chances = np.zeros((GRID + 1, askers))
    chances[:2, 0] = 1
    for stones in range(2, GRID + 1):
        for no, weight in _no_sides(stones, _USUAL_SHARE):
            # A no that leaves one stone finds the chip too.
            after_no = np.roll(chances[no], no > 1)
            chances[stones] += weight * ((stones - no) * chances[stones - no] + no * after_no)
        chances[stones] /= stones
    return chances


@functools.lru_cache(maxsize=1 << 16)
def _race_scores(chips: tuple[int, ...], deals_left: int) -> np.ndarray:
    """Each seat's score over a fixed sample of the deals to come. Seat 0 hid last."""
    players, finders = len(chips), _finders(len(chips) - 1)[GRID].cumsum()
    lots = np.random.RandomState(0).random_sample((_RACE_GAMES, deals_left))
    seats = (np.arange(deals_left) + 2 + finders[:-1].searchsorted(lots)) % players
    totals = chips + (seats[..., None] == np.arange(players)).sum(axis=1)
    leaders = totals == totals.max(axis=1, keepdims=True)
    return (leaders / leaders.sum(axis=1, keepdims=True)).mean(axis=0)


class LogoFixLedger(Ledger):
    game: LogoFix
    value_function = "logofix-value-1"

    def __init__(self, game: Game, states: np.ndarray) -> None:
        super().__init__(game, states)
        self._hiding = np.ones((len(states), GRID))  # the odds of each place; solo's are even
        self._telling = np.ones((len(states), game.players))
        self._no_shares = _USUAL_SHARE * self._telling

    def note(self, turn: Turn, shares: np.ndarray) -> None:
        hides = turn.before["phase"] == HIDE
        self._hiding[turn.rows[hides]] = shares[hides, :GRID]
        if not len(at := np.flatnonzero(turn.before["phase"] == ASK)):
            return
        rows, states, own = turn.rows[at], turn.before.take(at), np.arange(len(at))
        left = states["remaining"][:, None] >> _PLACES & 1 == 1
        odds = self._hiding[rows] * left
        odds /= np.maximum(odds.sum(axis=1, keepdims=True), 1e-300)
        stones, values = left.sum(axis=1), self._values(rows, states)

        def outcomes(among: np.ndarray, actions: np.ndarray) -> tuple[np.ndarray, ...]:
            """The stones that say yes, and the values after a yes and after a no."""
            yes = self._yeses(states["stones"][among, :GRID], actions) & left[among]
            count = yes.sum(axis=1)
            return yes, values[among, 0, count], values[among, 1, stones[among] - count]

        among, actions = shares[at].nonzero()
        yes, if_yes, if_no = outcomes(among, actions)
        chance = (odds[among] * yes).sum(axis=1, keepdims=True)
        expected = shares[at[among], actions, None] * (chance * if_yes + (1 - chance) * if_no)
        np.subtract.at(self.luck, rows[among], expected)
        yes, if_yes, if_no = outcomes(own, turn.actions[at])
        self.luck[rows] += np.where(yes[own, states["hidden"], None], if_yes, if_no)

        tells = stones >= _TELLING_STONES
        self._telling[rows, states["asker"]] += tells
        self._no_shares[rows, states["asker"]] += tells * (1 - yes.sum(axis=1) / stones)

    def _yeses(self, grids: np.ndarray, actions: np.ndarray) -> np.ndarray:
        ruled = self.game.catalogue.ruling[grids, np.maximum(actions - FIRST_QUESTION, 0)[:, None]]
        named = actions[:, None] == FIRST_NAME + _PLACES
        return np.where(actions[:, None] < FIRST_QUESTION, named, ruled != 0)

    def _values(self, rows: np.ndarray, states: np.ndarray) -> np.ndarray:
        """states x (yes, no) x the stones that this answer leaves x seats."""
        if self.game.config.variant == "main":
            return np.array([self._race_values(state) for state in states])
        shares = self._no_shares[rows] / self._telling[rows]
        models = np.abs(shares[..., None] - _NO_SHARES).argmin(axis=-1)
        if self.game.config.variant == "duel":
            return self._duel_values(states, models)
        to_come = _noes()[models[:, 0]] @ _PLACES
        return -np.stack([to_come, to_come + 1], axis=1)[..., None]

    def _duel_values(self, states: np.ndarray, models: np.ndarray) -> np.ndarray:
        own, asker, rounds = np.arange(len(states)), states["asker"], int(states["rounds"][0])
        mine, theirs = models[own, asker], models[own, 1 - asker]
        fresh, scores = _noes()[:, GRID], _duel_scores(rounds)
        # The rival's noes in this round are known in its second deal.
        counted = states["red_chips"][own, 1 - asker, None] == _PLACES
        rival = np.where(states["deal"][:, None] % 2, counted, fresh[theirs])
        lead = states["points"][own, asker].astype(int) - states["points"][own, 1 - asker]
        by_round = scores[mine, theirs, rounds - 1 - states["round"]]
        lost, tied, won = (by_round[own, lead + rounds + step, None] for step in range(3))
        rival = np.pad(rival, ((0, 0), (0, GRID + 1)))
        fewer = rival.cumsum(axis=1) - rival
        by_noes = lost * fewer + tied * rival + won * (1 - fewer - rival)
        noes = states["red_chips"][own, asker, None, None] + np.arange(2)[:, None] + _PLACES
        value = by_noes[own[:, None, None], noes] @ _noes()[mine].transpose(0, 2, 1)
        is_asker = asker[:, None, None, None] == np.arange(2)
        return np.where(is_asker, value[..., None], 1 - value[..., None])

    def _race_values(self, state: np.void) -> np.ndarray:
        players, hider = self.game.players, int(state["hider"])
        chips = np.roll(state["chips"][:players], -hider)
        standing = tuple((chips - chips.min()).tolist())
        left = int(state["rounds"] - state["round"]) - 1
        values = _race_values(standing, left, (int(state["asker"]) - hider) % players)
        return values[..., (np.arange(players) - hider) % players]


@functools.lru_cache(maxsize=1 << 14)
def _race_values(chips: tuple[int, ...], deals_left: int, asker: int) -> np.ndarray:
    """(yes, no) x stones x seats, where seat 0 hides."""
    players = len(chips)
    found = np.eye(players, dtype=int)[np.roll(np.arange(1, players), 1 - asker)] + chips
    scores = np.array([_race_scores(tuple(each), deals_left) for each in found.tolist()])
    finders = _finders(players - 1)
    values = np.array([finders @ scores, finders @ np.roll(scores, -1, axis=0)])
    values[1, 1] = scores[0]
    return values
