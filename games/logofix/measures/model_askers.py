"""What a position is worth between model askers. The values are worked out, and never fitted.

Each model asker puts a fixed share of the remaining stones on the no side of every question.
"""

import functools

import numpy as np

from ..rules.facts import GRID

USUAL_SHARE = 0.3
_NO_SHARES = np.linspace(0.15, 0.85, 15)  # of the model askers
_RACE_GAMES = 512
_COUNTS = np.arange(GRID)  # of noes


def values_after_answers(variant: str, states: np.ndarray, no_shares: np.ndarray) -> np.ndarray:
    """Return the score that each seat can expect once the next question is answered.

    The axes are: `states`, the answer (yes, no), how many stones it leaves, and seats. In solo and
    duel, a seat is taken for the model asker that is nearest to its entry of `no_shares`.
    """
    if variant == "main":
        return np.array([_race_values(state) for state in states])
    models = np.abs(no_shares[..., None] - _NO_SHARES).argmin(axis=-1)
    if variant == "duel":
        return _duel_values(states, models)
    to_come = _noes_to_come()[models[:, 0]] @ _COUNTS
    return -np.stack([to_come, to_come + 1], axis=1)[..., None]


def _no_sides(stones: int, share: float) -> list[tuple[int, float]]:
    """How many stones a model asker puts on the no side, with the chance of each number."""
    size = min(max(share * stones, 1), stones - 1)
    return [(int(size), 1 - size % 1), (min(int(size) + 1, stones - 1), size % 1)]


@functools.cache
def _noes_to_come() -> np.ndarray:
    """For each model asker, number of stones and n: the chance of n more noes."""
    table = np.zeros((len(_NO_SHARES), GRID + 1, GRID))
    table[:, :2, 0] = 1
    for chances, share in zip(table, _NO_SHARES, strict=True):
        for stones in range(2, GRID + 1):
            for noes, weight in _no_sides(stones, share):
                chances[stones] += weight * (stones - noes) / stones * chances[stones - noes]
                chances[stones, 1:] += weight * noes / stones * chances[noes, :-1]
    return table


def _duel_values(states: np.ndarray, models: np.ndarray) -> np.ndarray:
    """The values of the duel. `models` has the index of a model asker for each state and seat."""
    games = np.arange(len(states))
    asker = states["asker"]
    rival = 1 - asker
    rounds = int(states["rounds"][0])

    # The asker's score in the match, if it loses, ties or wins this round.
    lead = states["points"][games, asker].astype(int) - states["points"][games, rival]
    rounds_left = rounds - 1 - states["round"]
    by_lead = _duel_scores(rounds)[models[games, asker], models[games, rival], rounds_left]
    lost, tied, won = (by_lead[games, lead + rounds + step, None] for step in range(3))

    # The chance of each number of noes for the rival. In a round's second deal, it is known.
    rival_noes = np.where(
        states["deal"][:, None] % 2,
        states["red_chips"][games, rival, None] == _COUNTS,
        _noes_to_come()[models[games, rival], GRID],
    )
    equal = np.pad(rival_noes, ((0, 0), (0, GRID + 1)))
    fewer = equal.cumsum(axis=1) - equal
    by_noes = lost * fewer + tied * equal + won * (1 - fewer - equal)

    # The asker's noes in the end: those so far, one more if the answer is no, and those to come.
    noes = states["red_chips"][games, asker, None, None] + np.arange(2)[:, None] + _COUNTS
    chances = _noes_to_come()[models[games, asker]].transpose(0, 2, 1)
    value = (by_noes[games[:, None, None], noes] @ chances)[..., None]
    is_asker = asker[:, None, None, None] == np.arange(2)
    return np.where(is_asker, value, 1 - value)


@functools.cache
def _duel_scores(rounds: int) -> np.ndarray:
    """For two model askers, the rounds left and the first one's lead in points: its score."""
    noes = _noes_to_come()[:, GRID]
    second_has_more = np.sign(_COUNTS - _COUNTS[:, None])
    wins, ties, losses = (
        (noes @ (second_has_more == sign) @ noes.T)[..., None] for sign in (1, 0, -1)
    )
    scores = np.zeros((len(noes), len(noes), rounds, 2 * rounds + 3))
    scores[:, :, 0] = (np.sign(np.arange(-rounds - 1, rounds + 2)) + 1) / 2
    for left in range(1, rounds):
        later = np.pad(scores[:, :, left - 1], ((0, 0), (0, 0), (1, 1)), "edge")
        scores[:, :, left] = (
            wins * later[..., 2:] + losses * later[..., :-2] + ties * later[..., 1:-1]
        )
    return scores


def _race_values(state: np.void) -> np.ndarray:
    # Seats are counted from the hider, so that many positions share one cached table.
    players = int(state["players"])
    hider = int(state["hider"])
    chips = np.roll(state["chips"][:players], -hider)
    standing = tuple((chips - chips.min()).tolist())
    deals_left = int(state["rounds"] - state["round"]) - 1
    values = _race_table(standing, deals_left, (int(state["asker"]) - hider) % players)
    return values[..., (np.arange(players) - hider) % players]


@functools.lru_cache(maxsize=1 << 14)
def _race_table(chips: tuple[int, ...], deals_left: int, asker: int) -> np.ndarray:
    """The axes are: the answer (yes, no), how many stones it leaves, and seats. Seat 0 hides."""
    players = len(chips)
    askers_in_turn = np.roll(np.arange(1, players), 1 - asker)
    chips_after = chips + np.eye(players, dtype=int)[askers_in_turn]
    scores = np.array([_race_scores(tuple(row), deals_left) for row in chips_after.tolist()])
    finders = _finders(players - 1)
    values = np.array([finders @ scores, finders @ np.roll(scores, -1, axis=0)])
    values[1, 1] = scores[0]  # A no that leaves one stone finds the chip too.
    return values


@functools.cache
def _finders(askers: int) -> np.ndarray:
    """For each number of stones, each asker's chance to find the chip, from the one to ask."""
    chances = np.zeros((GRID + 1, askers))
    chances[:2, 0] = 1
    for stones in range(2, GRID + 1):
        for noes, weight in _no_sides(stones, USUAL_SHARE):
            after_no = np.roll(chances[noes], 1) if noes > 1 else chances[noes]
            chances[stones] += weight * ((stones - noes) * chances[stones - noes] + noes * after_no)
        chances[stones] /= stones
    return chances


@functools.lru_cache(maxsize=1 << 16)
def _race_scores(chips: tuple[int, ...], deals_left: int) -> np.ndarray:
    """Each seat's score over a fixed sample of the deals to come. Seat 0 hid last."""
    players = len(chips)
    thresholds = _finders(players - 1)[GRID].cumsum()[:-1]
    draws = np.random.RandomState(0).random_sample((_RACE_GAMES, deals_left))
    finders = (np.arange(deals_left) + 2 + thresholds.searchsorted(draws)) % players
    totals = chips + (finders[..., None] == np.arange(players)).sum(axis=1)
    leaders = totals == totals.max(axis=1, keepdims=True)
    return (leaders / leaders.sum(axis=1, keepdims=True)).mean(axis=0)
