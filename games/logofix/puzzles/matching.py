"""Checking a view of one of the two children's games."""

import numpy as np

from ....encoding.puzzles import first_not_none
from ..game import LogoFix
from ..rules.facts import MIDDLE
from ..rules.state import NONE
from .stones import StonesReader
from .view import LogoFixView


class MatchingReader(StonesReader):
    """Checks a view rule by rule. Each step also writes the slices that it has checked."""

    def __init__(self, game: LogoFix, view: LogoFixView) -> None:
        super().__init__(game, view, ("pick", "reason"))
        self.goal = game.config.goal
        self.require_option("goal", self.goal)
        self.is_intro = self.variant == "intro"
        self.picks: list[int | None] = self.per_seat("picks", [None] * self.players)
        # Kept stones may be in any order, but in the introduction a seat's first stone leads.
        leading = 1 if self.is_intro else 0
        kept = self.per_seat("kept", [list[int]()] * self.players)
        self.kept = [stones[:leading] + sorted(stones[leading:]) for stones in kept]
        if view.kept is not None:
            view.kept = self.kept

    def observation(self) -> np.ndarray:
        """Return the packed observation, or raise an error with the rule that the view breaks."""
        view = self.view
        mover = first_not_none(view.to_move, view.seat, self.first_player)
        self.sit(first_not_none(view.seat, mover), mover)
        round = view.round
        if self.is_intro and "round" not in view.model_fields_set:
            round = min(*map(len, self.kept), self.game.rounds - 1)
        self.require_range("round", round, 0, (self.game.rounds if self.is_intro else MIDDLE) - 1)
        self._put_stones(round)
        self._put_points()
        self._put_last_reason()
        if self.over:
            return self.finish(self.first_player, round)
        if self.phase == "vote" and view.last_reason:
            mover = view.last_reason.seat  # It is still the speaker's turn.
        return self.finish(self._starter(mover, round), round)

    def _put_stones(self, round: int) -> None:
        """Each stone is in one place: in the middle, shown, picked, kept or set aside."""
        view = self.view
        reason = "a stone is shown in each pass of 'together', and never in 'intro'"
        self.require("", (view.shown is None) == self.is_intro, reason)
        picked = [pick for pick in self.picks if pick is not None]
        self.require_positions("", picked)
        away = [position for stones in self.kept for position in stones]
        if view.shown is not None:  # In the introduction, a pick is kept at once.
            away += [view.shown, *picked]
        remaining = first_not_none(view.remaining, sorted(set(range(MIDDLE)) - set(away)))
        self.require_positions("", [*away, *remaining])
        aside = MIDDLE - len(away) - len(remaining)
        reason = f"by round {round} as many shown stones are set aside, and not in `remaining`"
        self.require("", self.is_intro or aside >= round, reason)
        keeper = np.full(MIDDLE, NONE)
        for seat, stones in enumerate(self.kept):
            keeper[stones] = self.relative(seat)
        first_picks = [stones[0] if stones and self.is_intro else None for stones in self.kept]
        self.put_positions(remaining=remaining)
        self.put(keeper=keeper, shown=view.shown, picks=self.from_seat(self.picks))
        self.put(first_picks=self.from_seat(first_picks))

    def _put_points(self) -> None:
        """L13, L14."""
        judged = [len(stones) for stones in self.kept]
        if self.is_intro:  # The first stone needs no reason, and a pick still waits for its own.
            for seat, pick in enumerate(self.picks):
                judged[seat] = max(judged[seat] - (1 if pick is None else 2), 0)
        points = self.per_seat("points", judged)
        for seat, most in enumerate(judged):
            least = 0 if self.is_intro else most
            self.require_range("", points[seat], least, most, f"seat {seat}'s points")
        # A seat that reaches the goal wins only once the others have given their reasons too.
        most = self.goal - 1 if self.phase == "pick" else self.goal
        reason = f"a seat has reached the goal of {self.goal} stones, so the game is over"
        self.require("goal", self.is_intro or max(points) <= most, reason)
        self.put(points=self.from_seat(points))

    def _put_last_reason(self) -> None:
        latest = self.view.last_reason
        is_pending = latest is not None and latest.accepted is None
        reason = "just during a vote, `last_reason` awaits its verdict"
        self.require("", self.over or is_pending == (self.phase == "vote"), reason)
        if latest is None:
            self.put_shared(None, NONE, None)
            self.put(compared=[NONE, NONE])
            return
        self.require_range("", latest.seat, 0, self.players - 1, "the speaker's seat")
        self.require("", len(latest.stones) == 2, "a reason compares two stones")
        self.require_positions("", latest.stones)
        if self.phase == "vote":
            reason = "the others vote on the shown stone and the speaker's pick"
            fits = latest.stones == [self.view.shown, self.picks[latest.seat]]
            self.require("", fits and latest.seat != self.to_move, reason)
        self.put_shared(latest.seat, self.index("question", latest.question), latest.accepted)
        self.put(compared=latest.stones)

    def _starter(self, seat: int, round: int) -> int:
        """The seat that begins each pass, given the `seat` whose turn it is."""
        is_picking = self.phase == "pick"
        has_pick = [pick is not None for pick in self.picks]
        # For each seat, how many turns it has had in this pass.
        if self.is_intro:
            turns = [len(stones) - round for stones in self.kept]
            fits = not any(has_pick)
            if not is_picking:
                turns[seat] -= 1
                is_kept = round > 0 and self.picks[seat] in self.kept[seat][1:]
                fits = is_kept and sum(has_pick) == 1
            reason = "a reason is given for the stone just picked and kept, from round 1 on"
            self.require("", fits, reason)
        else:
            turns = [int(picked == is_picking) for picked in has_pick]
        done = sum(turns)
        starter = (seat - done) % self.players
        in_order = [int((player - starter) % self.players < done) for player in range(self.players)]
        reason = f"picks and kept stones do not fit seat {seat}'s turn to {self.phase}"
        self.require("", done < self.players and turns == in_order, reason)
        return starter
