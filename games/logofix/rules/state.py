"""The state that all LogoFix variants share. Sets of stones are bit masks over positions."""

import numpy as np

from ....rules.common import COMMON_FIELDS, MAX_PLAYERS
from ....rules.compiler import Array, Record, as_int, compiled_inline
from .facts import GRID, MIDDLE, QUESTION_SLOTS

VARIANTS = ("main", "duel", "solo", "together", "intro")
MAIN, DUEL, SOLO, TOGETHER, INTRO = range(5)

PHASES = ("hide", "ask", "vote", "pick", "reason", "over")
HIDE, ASK, VOTE, PICK, REASON, OVER = range(6)

NONE = -1
LAST_RANK = 127  # In `asked`, all later questions have this number too.
STONE_SLOTS = 64  # 50, rounded up to whole vector registers

STATE = np.dtype(
    [
        *COMMON_FIELDS,
        ("variant", np.int8),
        ("voting", np.bool_),
        ("facts_shown", np.bool_),
        ("vectors_shown", np.bool_),
        ("open_questions", np.bool_),
        ("goal", np.int8),
        ("questions", np.int16),  # how many the catalogue has
        ("remaining", np.int64),  # in the children's games, the stones in the middle
        ("at_stake", np.int64),  # the stones that are being voted on
        ("spared", np.int64),  # those that a vote has left on the table
        ("stones", np.int16, STONE_SLOTS),  # the catalogue's row for each position
        ("question", np.int16),  # the latest one asked, or given as a reason; NONE if open
        ("deal", np.int16),
        ("answer", np.int8),  # to the latest question or reason; NONE while there is none
        ("hider", np.int8),
        ("asker", np.int8),  # in the children's games, the seat that gave the latest reason
        ("hidden", np.int8),  # the position of the chip
        ("ballots", np.int8),  # yes votes so far
        ("asked_count", np.int8),
        ("finder", np.int8),  # who found the chip of the previous deal, and under which stone
        ("found", np.int16),
        ("chips", np.int8, MAX_PLAYERS),
        ("red_chips", np.int8, MAX_PLAYERS),
        ("points", np.int8, MAX_PLAYERS),
        ("shown", np.int8),  # This field and the next four are for the children's games.
        ("compared", np.int8, 2),  # the stones of the latest reason
        ("picks", np.int8, MAX_PLAYERS),
        ("first_picks", np.int8, MAX_PLAYERS),
        ("keeper", np.int8, MIDDLE),
        ("asked", np.int8, QUESTION_SLOTS),  # 0, or the question's place in order, negative for no
    ],
    align=True,
)


@compiled_inline
def is_matching_game(state: Record) -> bool:
    """Return whether this is one of the two children's games."""
    return state.variant >= TOGETHER


@compiled_inline
def stone_count(state: Record) -> int:
    """Return how many stones are dealt."""
    return MIDDLE if is_matching_game(state) else GRID


@compiled_inline
def ruled_yes(state: Record, facts: Array, question: int) -> int:
    """Return the set of all dealt stones whose ruling for `question` is yes."""
    positions = 0
    for position in range(stone_count(state)):
        ruling = facts[np.uint16(state.stones[position])].ruling[np.uint16(question)]
        positions |= as_int(ruling) << position
    return positions


@compiled_inline
def score_of(state: Record, seat: int) -> int:
    """Return what counts towards winning for `seat`: chips in the main game, and else points."""
    return state.chips[seat] if state.variant == MAIN else state.points[seat]


@compiled_inline
def lead_of(state: Record, seat: int) -> int:
    """Return the score of `seat` less the highest of the other seats."""
    best_rival = 0
    for rival in range(state.players):
        if rival != seat:
            best_rival = max(best_rival, score_of(state, rival))
    return score_of(state, seat) - best_rival
