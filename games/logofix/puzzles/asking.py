"""Checking a view of the main game, the duel or solo."""

import numpy as np

from ....encoding.layout import WIDE
from ....encoding.puzzles import first_not_none
from ....errors import IllegalPositionError
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.state import LAST_RANK, NONE
from .stones import StonesReader
from .view import LogoFixView


class AskingReader(StonesReader):
    """Checks a view rule by rule. Each step also writes the slices that it has checked."""

    def __init__(self, game: LogoFix, view: LogoFixView) -> None:
        phases = ("ask",) if game.config.variant == "solo" else ("ask", "hide")
        super().__init__(game, view, phases)

    def observation(self) -> np.ndarray:
        """Return the packed observation, or raise an error with the rule that the view breaks."""
        view = self.view
        self.require_range("round", view.round, 0, self.game.rounds - 1)
        self._require_separable()
        hider, asker = self._take_seats()
        possible = self._put_remaining()
        knows_chip = self.seat == hider and self.phase != "hide"
        fits = knows_chip == (view.hidden is not None) or (knows_chip and self.over)
        self.require("hidden", fits, "only the hider's view has `hidden`, once the chip is hidden")
        reason = f"the chip cannot be at position {view.hidden}, which is sorted out or spared"
        self.require("hidden", view.hidden in (None, *possible), reason)
        self._put_scores(asker)
        self._put_history(asker)
        self.put(hider=self.relative(hider), hidden=view.hidden)
        return self.finish(self._starter(hider), view.round)

    def _require_separable(self) -> None:
        """L2: no two stones of a deal are inseparable."""
        for pair in np.argwhere(self.catalogue.inseparable[np.ix_(self.rows, self.rows)]):
            first, second = (self.view.stones[position] for position in pair)
            reason = f"no question clearly separates {first!r} and {second!r}"
            raise IllegalPositionError("L2", reason)

    def _take_seats(self) -> tuple[int | None, int]:
        """L8: work out who observes and who moves, and return the hider and the asker."""
        view = self.view
        if self.variant == "solo":
            self.sit(0, 0)
            return None, 0
        hider = view.hider
        if self.phase == "hide":
            hider = first_not_none(hider, view.to_move, view.seat)
        elif view.hidden is not None:
            hider = first_not_none(hider, view.seat)
        asker = view.asker
        if self.phase == "ask":
            asker = first_not_none(asker, view.to_move, None if view.seat == hider else view.seat)
        if hider is None:
            deals_so_far = view.round if self.variant == "main" else 0
            hider = (self.first_player + deals_so_far) % self.players
            if hider == asker:
                hider = (hider - 1) % self.players
        asker = first_not_none(asker, (hider + 1) % self.players)
        self.require("", asker != hider, f"seat {hider} cannot both hide and ask")
        voter = first_not_none(view.to_move, view.seat, hider)
        mover = {"hide": hider, "ask": asker}.get(self.phase, voter)
        self.sit(first_not_none(view.seat, mover if view.hidden is None else hider), mover)
        return hider, asker

    def _starter(self, hider: int | None) -> int:
        """Who hid first. In a duel that tells which half of the round this is."""
        view = self.view
        if hider is None:
            return 0
        if self.variant == "main":
            return (hider - view.round) % self.players
        hider_has_asked = view.red_chips and view.red_chips[hider]
        if hider_has_asked or (view.round == 0 and view.last_found):
            return 1 - hider
        is_first_deal = view.round == 0 and "last_found" in view.model_fields_set
        return hider if is_first_deal else self.first_player

    def _follow_answers(self) -> tuple[np.ndarray, np.ndarray]:
        """L4, L5: return which stones agree with all answers, and which may remain after votes."""
        view = self.view
        rulings = self.catalogue.ruling[self.rows]
        may_be_spared = self.catalogue.disputed[self.rows] & self.voting
        self.require_distinct("asked", [entry.question for entry in view.asked], "the question")
        agreeing, allowed = np.ones((2, GRID), bool)
        for entry in view.asked:
            column = self.index("question", entry.question)
            reason = f"{entry.question!r} had one answer for all stones that were left"
            self.require("asked", len(set(rulings[allowed, column])) == 2, reason)
            agrees = rulings[:, column] == entry.answer
            agreeing &= agrees
            allowed &= agrees | may_be_spared[:, column]
            for position in view.remaining or ():
                stone = view.stones[position]
                reason = f"{stone!r} cannot remain after the answer to {entry.question!r}"
                self.require("remaining", allowed[position], reason)
        return agreeing, allowed

    def _put_remaining(self) -> set[int]:
        """L4 to L7. Return the positions at which the chip may be."""
        view = self.view
        agreeing, allowed = self._follow_answers()
        voted_on = {*view.at_stake, *view.spared}
        by_default = sorted(voted_on.union(np.flatnonzero(agreeing).tolist()))
        remaining = first_not_none(view.remaining, by_default)
        for position in voted_on:
            fits = self.voting and view.asked and position in remaining and allowed[position]
            reason = (
                f"position {position} is at stake or spared, so it must remain, in a game with "
                "votes and a question"
            )
            self.require("spared", fits, reason)
        reason = f"at_stake={view.at_stake}, but stones are at stake just during a vote"
        self.require("at_stake", self.over or bool(view.at_stake) == (self.phase == "vote"), reason)
        is_untouched = len(remaining) == GRID and not view.asked
        reason = "nothing is asked or sorted out before the chip is hidden"
        self.require("hidden", is_untouched or self.phase != "hide", reason)
        possible = set(remaining) - voted_on
        self.require("remaining", possible, "no stone is left under which the chip could be")
        reason = "one stone remains, so the chip is found"
        self.require("found", len(remaining) > 1 or self.over, reason)
        self.put_positions(remaining=remaining, at_stake=view.at_stake, spared=view.spared)
        return possible

    def _put_scores(self, asker: int) -> None:
        """L9, L10."""
        has_red_chips = self.variant != "main"
        by_default = [0] * self.players
        if has_red_chips:
            by_default[asker] = sum(not entry.answer for entry in self.view.asked)
        red_chips = self.per_seat("red_chips", by_default)
        self.require_range("red_chips", red_chips, 0, GRID if has_red_chips else 0)
        self.put(red_chips=self.from_seat(red_chips))
        rounds_played = self.view.round + self.over
        for key, variant in (("chips", "main"), ("points", "duel")):
            most = rounds_played if self.variant == variant else 0
            scores = self.per_seat(key, [0] * self.players)
            self.require_range(key, scores, 0, most)
            self.require_range(key, sum(scores), 0, most, f"the sum of {key}")
            self.put(**{key: self.from_seat(scores)})

    def _put_history(self, asker: int) -> None:
        view = self.view
        question = NONE
        answer = view.last_answer
        ranks = np.zeros(len(self.catalogue.questions), int)
        for rank, entry in enumerate(view.asked, 1):
            question = self.index("question", entry.question)
            answer = entry.answer
            ranks[question] = min(rank, LAST_RANK) * (1 if answer else -1)
        if self.over:  # The last answer may have been to a `name`, which `asked` does not list.
            answer = first_not_none(view.last_answer, answer)
        self.put_shared(asker, question, answer)
        finder = None
        found = NONE
        if view.last_found:
            finder = view.last_found.seat
            found = self.index("stone", view.last_found.stone)
        self.require_range("last_found", finder, 0, self.players - 1, "the finder's seat")
        self.put(asked=ranks, finder=self.relative(finder), found=divmod(found, WIDE))
