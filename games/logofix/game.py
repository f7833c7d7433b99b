"""LogoFix's views and moves, and the reasons why a move is illegal."""

from types import MappingProxyType
from typing import Any

import numpy as np

from ...configs.judges import CATALOGUE, KNOWN_JUDGES
from ...encoding.game import Game, Move, View
from ...encoding.layout import WIDE, Layout, Slice
from ...errors import IllegalActionError, nearest
from .catalogue.files import load_catalogue
from .catalogue.vectors import VECTOR_SIZE, stone_vectors
from .config import LogoFixConfig
from .rules import packed
from .rules.facts import GRID, MIDDLE, facts_of
from .rules.matching import INTRO_ROUNDS
from .rules.packed import FIRST_NAME, FIRST_QUESTION
from .rules.state import NONE, PHASES, STATE, VARIANTS

_DUEL_ROUNDS = 5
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
    config: LogoFixConfig
    core = packed
    phases = PHASES
    secret_moves = frozenset({"hide", "vote"})
    bulky_slices = ("facts", "vectors", "opinions")
    move_fields = MappingProxyType(
        {
            **{kind: {"position": int} for kind in ("hide", "name", "pick")},
            **{kind: {"question": str} for kind in ("ask", "reason")},
            "vote": {"yes": bool},
        }
    )

    def __init__(self, config: LogoFixConfig) -> None:
        self.labels = self.catalogue = load_catalogue(config.catalogue, config.scale)
        self.fingerprint = self.catalogue.fingerprint
        self.is_matching = config.variant in ("together", "intro")
        self.stone_count = MIDDLE if self.is_matching else GRID
        self.competitive = config.variant not in ("solo", "intro")
        self.score_bounds = None if config.variant == "solo" else self.score_bounds
        self.lookup = self.facts = facts_of(
            self.catalogue, separable_deals=not self.is_matching, dealt=config.stones
        )
        if config.vectors:
            shuffled = config.vectors == "shuffled"
            self.facts["vector"] = stone_vectors(self.catalogue, shuffled=shuffled)
        questions = len(self.catalogue.questions)
        rounds = {"main": config.players, "duel": _DUEL_ROUNDS, "intro": INTRO_ROUNDS}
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
            rounds=config.rounds or rounds.get(config.variant, 1),
        )
        self.num_actions = FIRST_QUESTION + questions + 2
        self.layout = Layout(self._slices(questions))
        self.takes_words = config.questions == "open"
        if config.judge != CATALOGUE and config.judge in KNOWN_JUDGES:
            from .questions.judges import judge_of

            judge_of(self)  # so that a bad option is named before the first question

    def word_position(self) -> type:
        from .questions.open_game import OpenPosition

        return OpenPosition

    @property
    def score_range(self) -> tuple[float, float]:
        return self.score_bounds or (1.0 - GRID, 0.0)

    def _slices(self, questions: int) -> list[Slice]:
        pairs, voting = self.stone_count * questions, self.config.disputes == "vote"
        slices = list(packed.MATCHING_SLICES if self.is_matching else packed.ASKING_SLICES)
        if not self.is_matching:
            meaning = "per question: 0, or n if it was the nth asked (at most 127), -n after a no"
            slices.append(Slice("asked", questions, -127, 127, meaning))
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

    def _own_view(self, seen: dict[str, Any], observation: np.ndarray) -> View:
        digits = zip(seen["stone_high"], seen["stone_low"], strict=True)
        stones = [self.catalogue.stones[high * WIDE + low] for high, low in digits]
        view = {
            "variant": self.config.variant,
            "stones": stones[: self.stone_count],
            "remaining": _positions(seen["remaining"]),
            "asker": self._seat(seen, "asker"),
            "points": self._by_seat(seen, "points"),
        }
        return view | (self._matching_view(seen) if self.is_matching else self._asking_view(seen))

    def _asking_view(self, seen: dict[str, Any]) -> View:
        asked = sorted((abs(n), question, n > 0) for question, n in enumerate(seen["asked"]) if n)
        found = None
        if (finder := self._seat(seen, "finder")) is not None:
            found = {"seat": finder, "stone": self.catalogue.stones[_wide(seen["found"])]}
        return {
            "hider": self._seat(seen, "hider"),
            "hidden": _position(seen["hidden"]),
            "at_stake": _positions(seen["at_stake"]),
            "spared": _positions(seen["spared"]),
            "asked": [
                {"question": self.catalogue.questions[question], "answer": answer}
                for _, question, answer in asked
            ],
            "last_answer": None if seen["answer"] == NONE else bool(seen["answer"]),
            "last_found": found,
            "chips": self._by_seat(seen, "chips"),
            "red_chips": self._by_seat(seen, "red_chips"),
        }

    def _matching_view(self, seen: dict[str, Any]) -> View:
        first_picks, reason = self._by_seat(seen, "first_picks"), None
        kept: list[list[int]] = [[] for _ in range(self.players)]
        for position, keeper in enumerate(seen["keeper"]):
            if keeper != NONE:
                seat = (seen["seat"] + keeper) % self.players
                kept[seat].insert(0 if position == first_picks[seat] else MIDDLE, position)
        if (speaker := self._seat(seen, "asker")) is not None:
            reason = {
                "seat": speaker,
                "question": self.catalogue.questions[_wide(seen["question"])],
                "stones": seen["compared"],
                "accepted": None if seen["answer"] == NONE else bool(seen["answer"]),
            }
        return {
            "hider": None,
            "hidden": None,
            **{key: [] for key in ("at_stake", "spared", "asked")},
            **{key: [0] * self.players for key in ("chips", "red_chips")},
            "shown": _position(seen["shown"]),
            "picks": [_position(pick) for pick in self._by_seat(seen, "picks")],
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
        kind, phase = move["move"], view["phase"]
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


def _wide(digits: list[int]) -> int:
    return digits[0] * WIDE + digits[1]
