"""The catalogue as compiled code reads it, and how stones are dealt from it (L2)."""

import numpy as np

from ....errors import LogikatoError
from ....rules.chance import FIRST_EVALUATION_SEED, below, draw
from ....rules.common import fill
from ....rules.compiler import Array, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, scratch
from ..catalogue.model import Catalogue, as_words
from ..catalogue.vectors import VECTOR_SIZE

GRID = 25  # stones in a deal of the main game, the duel and solo
MIDDLE = 50  # and of the children's games
ALL_STONES = (1 << GRID) - 1  # the whole grid as a set of positions
QUESTION_SLOTS = 2048
_STONE_WORDS = 160  # A set of the catalogue's stones takes at most this many 64-bit words.
_DEAL_ATTEMPTS = 16

RULED_YES = 1
DISPUTED = 2

# One row per stone. Sized for the largest catalogue, so that one compilation serves them all.
FACTS = np.dtype(
    [
        ("yes_bits", np.int64, QUESTION_SLOTS // 64),  # the rulings, with a bit for each
        ("ruling", np.int8, QUESTION_SLOTS),
        ("verdict", np.int8, QUESTION_SLOTS),  # RULED_YES + DISPUTED
        ("agreement", np.uint16, QUESTION_SLOTS),  # out of FULL_AGREEMENT
        ("inseparable", np.int64, _STONE_WORDS),  # the stones that are never dealt with it
        # Both of these have an entry for ordinary seeds, and one for those of evaluation.
        ("never_dealt", np.int64, 2),  # in row i, a bit for each of the stones from 64 i on
        ("in_known_deal", np.int8, 2),  # in the deal that serves when random tries fail
        ("vector", np.int8, VECTOR_SIZE),
    ],
    align=True,
)
FULL_AGREEMENT = 65535


def is_unseen(catalogue: Catalogue) -> np.ndarray:
    """Return for each stone whether it is kept from training, as every third one is."""
    return np.arange(len(catalogue.stones)) % 3 == 0


def facts_of(catalogue: Catalogue, *, separable_deals: bool, dealt: str = "all") -> np.ndarray:
    """Return the table of `FACTS` for `catalogue`, or raise an error if it cannot fill a deal.

    `separable_deals` is false for the children's games. `dealt` is the config's option `stones`.
    """
    stones, questions = catalogue.agreement.shape
    needed = GRID if separable_deals else MIDDLE
    if stones < needed:
        raise LogikatoError(f"this game needs {needed} stones, but the catalogue has {stones}")
    facts = np.zeros(stones, FACTS)
    facts["ruling"][:, :questions] = catalogue.ruling
    facts["yes_bits"] = as_words(facts["ruling"])
    facts["verdict"][:, :questions] = catalogue.ruling + np.int8(DISPUTED) * catalogue.disputed
    facts["agreement"][:, :questions] = np.rint(catalogue.agreement * FULL_AGREEMENT)
    if not separable_deals:
        return facts

    inseparable = as_words(catalogue.inseparable)
    words = inseparable.shape[1]
    facts["inseparable"][:, :words] = inseparable
    unseen = is_unseen(catalogue)
    barred = {"all": np.zeros(stones, bool), "training": unseen, "unseen": ~unseen}
    # The pools of stones for ordinary seeds, and for those of evaluation.
    pools = {"training": 0, "unseen": 1} if dealt == "split" else {dealt: slice(None)}
    for name, entries in pools.items():
        facts["never_dealt"].T[entries, :words] = as_words(barred[name][None])[0]
        facts["in_known_deal"][_find_deal(catalogue, barred[name], name), entries] = True
    return facts


def _find_deal(catalogue: Catalogue, barred: np.ndarray, name: str) -> list[int]:
    """Find 25 separable stones, preferring those that rule out few others."""
    degree = catalogue.inseparable.sum(axis=1)
    generator = np.random.default_rng(0)
    most = 0
    for attempt in range(200):
        noise = attempt / 20 * (1 + degree.std())
        priority = degree + noise * generator.random(len(degree))
        priority[barred] = np.inf
        chosen: list[int] = []
        while len(chosen) < GRID and np.isfinite(priority.min()):
            stone = int(priority.argmin())
            chosen.append(stone)
            priority[catalogue.inseparable[stone]] = priority[stone] = np.inf
        if len(chosen) == GRID:
            return chosen
        most = max(most, len(chosen))
    kind = "stones" if name == "all" else f"{name} stones"
    raise LogikatoError(
        f"found no {GRID} {kind} in the catalogue that its questions separate clearly (at most "
        f"{most}); `logikato catalogue check` lists the inseparable pairs"
    )


@compiled_inline
def _bar(facts: Array, barred: Array, stone: int) -> None:
    """Add `stone`, and all that are inseparable from it, to the set `barred`."""
    barred[stone >> 6] |= 1 << (stone & 63)
    for word in range(len(barred)):
        barred[word] |= facts[stone].inseparable[word]


@compiled_inline
def _add_stones(
    facts: Array, key: int, barred: Array, avoided: Array, dealt: Array, count: int, size: int
) -> int:
    """Add stones outside both sets to the `count` in `dealt`, up to `size`; return how many."""
    attempt = 0
    while count < size:
        excluded = 0
        for word in range(len(barred)):
            excluded += count_bits(barred[word] | avoided[word])
        if excluded == len(facts):
            break
        while True:
            stone = below(key, attempt, len(facts))
            attempt += 1
            if not (barred[stone >> 6] | avoided[stone >> 6]) >> (stone & 63) & 1:
                break
        dealt[count] = stone
        count += 1
        _bar(facts, barred, stone)
    return count


@compiled
def can_be_dealt(facts: Array, stones: Array) -> bool:
    """L2: return whether no stone comes twice in `stones`, and none is inseparable from another."""
    barred = scratch(_STONE_WORDS, np.int64)[: (len(facts) + 63) // 64]
    fill(barred, 0)
    for stone in stones:
        if barred[stone >> 6] >> (stone & 63) & 1:
            return False
        _bar(facts, barred, stone)
    return True


@compiled
def deal_stones(
    facts: Array, seed: int, key: int, stones: Array, size: int, follows_a_deal: bool
) -> None:
    """L2: replace the first `size` of `stones` by a deal that is drawn with the random `key`.

    If it `follows_a_deal`, it reuses as few of them as it can. `seed` chooses the pool of stones.
    """
    words = (len(facts) + 63) // 64
    pool = as_int(seed >= FIRST_EVALUATION_SEED)
    previous = scratch(_STONE_WORDS, np.int64)[:words]
    barred = scratch(_STONE_WORDS, np.int64)[:words]
    dealt = scratch(MIDDLE, np.int16)
    fill(previous, 0)
    if follows_a_deal:
        for position in range(size):
            previous[stones[position] >> 6] |= 1 << (stones[position] & 63)
    attainable = min(size, len(facts) - size) if follows_a_deal else size
    most_fresh = -1
    # One unlucky stone can bar many others, so a deal that falls short is tried again.
    for attempt in range(_DEAL_ATTEMPTS):
        for word in range(words):
            barred[word] = facts[word].never_dealt[pool]
        fresh = count = _add_stones(facts, draw(key, attempt), barred, previous, dealt, 0, size)
        if fresh < size:  # Stones of the previous deal must fill the rest.
            count = _add_stones(facts, draw(~key, attempt), barred, barred, dealt, fresh, size)
        if count == size and fresh > most_fresh:
            most_fresh = fresh
            copy_entries(stones, dealt, size)
        if most_fresh == attainable:
            break
    if most_fresh < 0:  # No try has filled the grid.
        count = 0
        for stone in range(len(facts)):
            if facts[stone].in_known_deal[pool]:
                stones[count] = stone
                count += 1
    if most_fresh < size:  # The order is not random yet.
        for position in range(size):
            swap = below(draw(key, _DEAL_ATTEMPTS), position, position + 1)
            stones[position], stones[swap] = stones[swap], stones[position]
