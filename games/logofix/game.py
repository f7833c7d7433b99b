"""LogoFix's views and moves, and the reasons why a move is illegal."""

from types import MappingProxyType
from typing import Any

import numpy as np

from ...encoding.game import Game, Move, View
from ...encoding.layout import WIDE, Layout, Slice
from ...errors import IllegalActionError, nearest
from .catalogue.files import load_catalogue
from .catalogue.vectors import VECTOR_SIZE, stone_vectors
from .config import CHILDRENS_GAMES, LogoFixConfig
from .rules import packed
from .rules.facts import GRID, MIDDLE, facts_of
from .rules.matching import INTRO_ROUNDS
from .rules.packed import FIRST_NAME, FIRST_QUESTION
from .rules.state import LAST_RANK, NONE, PHASES, STATE, VARIANTS

DUEL_ROUNDS = 5
# For each phase, its rule and what must happen in it.
_EXPECTED = {
    "hide": ("L3", "the hider must hide the chip now"),
    "ask": ("L4", "the asker must ask a question now"),
    "vote": ("L7", "a vote must be cast now"),
    "judge": ("L15", "the hider must rule on the question now"),
    "object": ("L15", "the ruling must be accepted or objected to now"),
    "pick": ("L12", "a stone must be picked now"),
    "reason": ("L12", "a reason must be given now"),
}


class LogoFix(Game):
    """One config of LogoFix.

    Attributes:
        catalogue: The stones, the questions and their rulings.
        is_matching: Whether this is one of the two children's games.
        stone_count: How many stones are dealt.
        rounds: How many rounds are played, also if the config leaves that to the variant.
    """

    config: LogoFixConfig
    core = packed
    phases = PHASES
    secret_moves = frozenset({"hide", "vote"})
    bulky_slices = ("facts", "vectors", "opinions")
    move_fields = MappingProxyType(
        {
            "hide": {"position": int},
            "name": {"position": int},
            "pick": {"position": int},
            "ask": {"question": str},
            "reason": {"question": str},
            "vote": {"yes": bool},
        }
    )

    def __init__(self, config: LogoFixConfig) -> None:
        self.labels = self.catalogue = load_catalogue(config.catalogue, config.scale)
        self.fingerprint = self.catalogue.fingerprint
        self.is_matching = config.variant in CHILDRENS_GAMES
        self.stone_count = MIDDLE if self.is_matching else GRID
        self.competitive = config.variant not in ("solo", "intro")
        if config.variant == "solo":
            self.score_bounds = None
        self.lookup = facts_of(
            self.catalogue, separable_deals=not self.is_matching, dealt=config.stones
        )
        if config.vectors:
            shuffled = config.vectors == "shuffled"
            self.lookup["vector"] = stone_vectors(self.catalogue, shuffled=shuffled)
        questions = len(self.catalogue.questions)
        usual_rounds = {"main": config.players, "duel": DUEL_ROUNDS, "intro": INTRO_ROUNDS}
        self.rounds = config.rounds or usual_rounds.get(config.variant, 1)
        super().__init__(
            config,
            STATE,
            variant=VARIANTS.index(config.variant),
            voting=config.disputes == "vote",
            facts_shown=config.facts == "shown",
            vectors_shown=bool(config.vectors),
            open_questions=config.questions == "open",
            goal=config.goal,
            questions=questions,
            rounds=self.rounds,
        )
        self.num_actions = FIRST_QUESTION + questions + 2
        self.layout = Layout(self._slices(questions))

    @property
    def score_range(self) -> tuple[float, float]:
        return self.score_bounds or (1.0 - GRID, 0.0)

    def _slices(self, questions: int) -> list[Slice]:
        pairs = self.stone_count * questions
        voting = self.config.disputes == "vote"
        slices = list(packed.MATCHING_SLICES if self.is_matching else packed.ASKING_SLICES)
        if not self.is_matching:
            meaning = "per question: 0, or n if it was the nth asked (at most 127), -n after a no"
            slices.append(Slice("asked", questions, -LAST_RANK, LAST_RANK, meaning))
        if self.config.facts == "shown":
            meaning = "per position and question: the ruling, plus 2 if a vote may dispute it"
            slices.append(Slice("facts", pairs, 0, 3 if voting else 1, meaning))
        if self.config.vectors:
            meaning = f"per position: {VECTOR_SIZE} numbers for the stone's name"
            slices.append(Slice("vectors", GRID * VECTOR_SIZE, -127, 127, meaning))
        if voting and not self.is_matching:
            meaning = "per position and disputed question, for the hider only: 1 yes, -1 no"
            slices.append(Slice("opinions", pairs, -1, 1, meaning))
        return slices

    def _own_view(self, slices: dict[str, Any], observation: np.ndarray) -> View:
        digits = zip(slices["stone_high"], slices["stone_low"], strict=True)
        stones = [self.catalogue.stones[_wide(*pair)] for pair in digits]
        view = {
            "variant": self.config.variant,
            "stones": stones[: self.stone_count],
            "remaining": _positions(slices["remaining"]),
            "asker": self._seat(slices, "asker"),
            "points": self._by_seat(slices, "points"),
        }
        if self.is_matching:
            return view | self._matching_view(slices)
        return view | self._asking_view(slices)

    def _asking_view(self, slices: dict[str, Any]) -> View:
        ranks = dict(zip(self.catalogue.questions, slices["asked"], strict=True))
        asked = sorted(filter(ranks.get, ranks), key=lambda question: abs(ranks[question]))
        finder = self._seat(slices, "finder")
        found = None
        if finder is not None:
            found = {"seat": finder, "stone": self.catalogue.stones[_wide(*slices["found"])]}
        return {
            "hider": self._seat(slices, "hider"),
            "hidden": _position(slices["hidden"]),
            "at_stake": _positions(slices["at_stake"]),
            "spared": _positions(slices["spared"]),
            "asked": [{"question": question, "answer": ranks[question] > 0} for question in asked],
            "last_answer": _answer(slices["answer"]),
            "last_found": found,
            "chips": self._by_seat(slices, "chips"),
            "red_chips": self._by_seat(slices, "red_chips"),
        }

    def _matching_view(self, slices: dict[str, Any]) -> View:
        first_picks = self._by_seat(slices, "first_picks")
        kept: list[list[int]] = [[] for _ in range(self.players)]
        for position, keeper in enumerate(slices["keeper"]):
            if keeper != NONE:
                seat = (slices["seat"] + keeper) % self.players
                # In the introduction, a seat's first stone leads its list.
                index = 0 if position == first_picks[seat] else len(kept[seat])
                kept[seat].insert(index, position)
        speaker = self._seat(slices, "asker")
        reason = None
        if speaker is not None:
            reason = {
                "seat": speaker,
                "question": self.catalogue.questions[_wide(*slices["question"])],
                "stones": slices["compared"],
                "accepted": _answer(slices["answer"]),
            }
        return {
            "hider": None,
            "hidden": None,
            "at_stake": [],
            "spared": [],
            "asked": [],
            "chips": [0] * self.players,
            "red_chips": [0] * self.players,
            "shown": _position(slices["shown"]),
            "picks": [_position(pick) for pick in self._by_seat(slices, "picks")],
            "kept": kept,
            "goal": self.config.goal,
            "last_reason": reason,
        }

    def move_of(self, view: View, action: int) -> Move:
        if action >= self.num_actions - 2:
            return {"move": "vote", "yes": action == self.num_actions - 1}
        if action >= FIRST_QUESTION:
            question = self.catalogue.questions[action - FIRST_QUESTION]
            return {"move": "reason" if self.is_matching else "ask", "question": question}
        if self.is_matching:
            return {"move": "pick", "position": action}
        return {"move": "name" if action >= FIRST_NAME else "hide", "position": action % GRID}

    def objection(self, view: View, move: Move) -> IllegalActionError:
        kind = move["move"]
        phase = view["phase"]
        rule, expected = _EXPECTED[phase]
        if self.is_matching:
            rule = "L14" if self.config.variant == "intro" else "L12"
        if kind != phase and (kind, phase) != ("name", "ask"):
            return IllegalActionError(rule, expected)
        if "position" in move and move["position"] not in view["remaining"]:
            return IllegalActionError(rule, f"no stone lies at position {move['position']}")
        if kind == "name":
            return IllegalActionError(rule, "a stone may be named only when two are left")
        question = move["question"]
        if question not in self.catalogue.questions:
            hint = nearest(question, self.catalogue.questions)
            reason = f"the catalogue has no question {question!r:.80}; the nearest is {hint!r}"
            return IllegalActionError("L1", reason)
        if any(entry["question"] == question for entry in view["asked"]):
            return IllegalActionError(rule, f"{question!r} has been asked since this deal")
        return IllegalActionError(rule, f"{question!r} has one answer for all remaining stones")

    def successes(self, states: np.ndarray, seats: np.ndarray) -> np.ndarray:
        if self.config.variant == "solo":  # the chip is found
            return states["finder"] == 0
        if self.config.variant == "intro":  # every reason is accepted
            return states["rewards"][:, 0] == 1
        return super().successes(states, seats)

    def secrets(self, state: np.void) -> np.ndarray:
        return np.array([state["hidden"], state["ballots"]], np.int8)


def _positions(flags: list[int]) -> list[int]:
    return [position for position, flag in enumerate(flags) if flag]


def _position(number: int) -> int | None:
    return None if number == NONE else number


def _answer(number: int) -> bool | None:
    return None if number == NONE else bool(number)


def _wide(high: int, low: int) -> int:
    return high * WIDE + low
