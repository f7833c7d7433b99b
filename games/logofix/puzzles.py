"""LogoFix positions from views, and the rule that a bad one breaks."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from pydantic import Field, StrictStr

from ...configs import Config
from ...encoding import load_game
from ...encoding.layout import WIDE
from ...encoding.puzzles import (
    Flag,
    Items,
    Number,
    Unordered,
    ViewPart,
    ViewReader,
    WrittenView,
    first_not_none,
    plainest_config,
)
from ...errors import IllegalPositionError, nearest, unknown
from .game import DUEL_ROUNDS, LogoFix
from .rules.facts import GRID, MIDDLE
from .rules.state import LAST_RANK, NONE, VARIANTS

TELLING_KEY = "stones"  # Only LogoFix's views have it.
_USUAL_PLAYERS = {"main": 4, "duel": 2, "solo": 1, "together": 3, "intro": 3}
# The rule that a view breaks if a key is wrong. Any other key breaks the rule of its variant.
_VARIANT_RULES = {"main": "L8", "duel": "L10", "solo": "L11", "together": "L12", "intro": "L14"}
_MAIN_GAME_RULES = dict.fromkeys(("round", "rounds", "chips", "winners"), "L9")
_KEY_RULES = {
    "stones": "L2",
    "hidden": "L3",
    "asked": "L4",
    "last_answer": "L4",
    "found": "L6",
    "last_found": "L6",
    "at_stake": "L7",
    "spared": "L7",
    "goal": "L13",
}
# What only the views of games with open questions have.
_OPEN_QUESTION_KEYS = ("may_say", "pending", "refused", "last_answer")


class _Asked(ViewPart):
    question: StrictStr
    answer: Flag


class _Found(ViewPart):
    seat: Number
    stone: StrictStr


class _Reason(ViewPart):
    seat: Number
    question: StrictStr
    stones: Items[Number]
    accepted: Flag | None


class _View(WrittenView):
    variant: StrictStr | None = None
    stones: Items[StrictStr]
    remaining: Unordered | None = None
    asker: Number | None = None
    points: Items[Number] | None = None
    hider: Number | None = None
    hidden: Number | None = None
    at_stake: Unordered = Field(default=[])
    spared: Unordered = Field(default=[])
    asked: Items[_Asked] = Field(default=[])
    last_answer: Flag | None = None
    last_found: _Found | None = None
    chips: Items[Number] | None = None
    red_chips: Items[Number] | None = None
    shown: Number | None = None
    picks: Items[Number | None] | None = None
    kept: Items[Items[Number]] | None = None
    goal: Number | None = None
    last_reason: _Reason | None = None


def config_of(view: Mapping[str, Any]) -> Config:
    """Return the plainest config that `view` fits."""
    written = _read(view)
    per_seat = written.points, written.chips, written.red_chips, written.picks, written.kept
    stated_players = written.stated_players(*per_seat)
    variant = first_not_none(written.variant, _guess_variant(written, stated_players))
    if variant not in VARIANTS:
        raise unknown("variant", variant, VARIANTS)
    players = first_not_none(stated_players, _USUAL_PLAYERS[variant])
    usual_rounds = {"main": players, "duel": DUEL_ROUNDS}.get(variant)
    rounds = usual_rounds and first_not_none(written.rounds, max(usual_rounds, written.round + 1))

    def config(disputes: str) -> Config:
        return plainest_config(
            "logofix",
            _VARIANT_RULES[variant],
            variant=variant,
            disputes=disputes,
            players=players,
            rounds=None if rounds == usual_rounds else rounds,
            goal=written.goal if variant == "together" else None,
        )

    try:
        if variant in ("main", "together"):
            observation_of(cast(LogoFix, load_game(config("settled"))), view)
    except IllegalPositionError as error:
        if error.rule in ("L4", "L5", "L7"):  # A vote may explain it.
            return config("vote")
    return config("settled")


def _guess_variant(view: _View, players: int | None) -> str:
    if view.shown is not None:
        return "together"
    if len(view.stones) == MIDDLE:
        return "intro"
    if players is not None:
        return {1: "solo", 2: "duel"}.get(players, "main")
    has_hider = view.hider is not None or view.hidden is not None or view.phase in ("hide", "vote")
    return "main" if has_hider else "solo"


def observation_of(game: LogoFix, view: Mapping[str, Any]) -> np.ndarray:
    """Return the packed observation of `view`, or raise an error with the rule that it breaks."""
    reader = _MatchingReader if game.is_matching else _AskingReader
    return reader(game, _read(view)).observation()


def _read(view: Mapping[str, Any]) -> _View:
    if isinstance(view, Mapping) and "may_say" in view:
        if view.get("pending"):
            raise IllegalPositionError("L15", "a question is still waiting for its ruling")
        # Of open questions, only the stones that they have left count.
        view = {key: value for key, value in view.items() if key not in _OPEN_QUESTION_KEYS}
        if isinstance(view.get("asked"), list | tuple):
            view["asked"] = [entry for entry in view["asked"] if not _is_open_question(entry)]
    return _View.read(view, "logofix")


def _is_open_question(entry: object) -> bool:
    return isinstance(entry, Mapping) and "text" in entry


class _StonesReader(ViewReader):
    """Checks what all variants share. The first of the variant's `phases` is the default."""

    def __init__(self, game: LogoFix, view: _View, phases: tuple[str, ...]) -> None:
        self.game = game
        self.view = self.written = view
        self.catalogue = game.catalogue
        self.variant = game.config.variant
        self.voting = game.config.disputes == "vote"
        self.count = game.stone_count
        rules = {"": _VARIANT_RULES[self.variant], **_KEY_RULES}
        if not game.is_matching:
            rules["remaining"] = "L5"
        if self.variant == "main":
            rules |= _MAIN_GAME_RULES
        self.RULES = rules
        self.require_option("variant", self.variant)
        super().__init__(game, view, phases[0])
        self.rounds = int(self._blank["rounds"])

        reason = "a vote needs the option disputes='vote'"
        self.require("at_stake", self.voting or self.phase != "vote", reason)
        reason = f"{self.variant!r} has no phase {self.phase!r}"
        self.require("", self.phase in (*phases, "vote", "over"), reason)
        self.rows = [self.index("stone", stone) for stone in view.stones]
        reason = f"{self.variant!r} is played with {self.count} stones, not {len(self.rows)}"
        self.require("stones", len(self.rows) == self.count, reason)
        self.require_distinct("stones", view.stones, "the stone")
        for key in ("remaining", "at_stake", "spared"):
            self.require_positions(key, getattr(view, key) or [])
        self.require_seats("hider")
        self.require_seats("asker")

    def index(self, kind: str, name: str) -> int:
        """L1: return the catalogue's row of a "stone", or its column of a "question"."""
        names = self.catalogue.stones if kind == "stone" else self.catalogue.questions
        if name not in names:
            reason = f"the catalogue has no {kind} {name!r:.80}"
            raise IllegalPositionError("L1", f"{reason}; the nearest is {nearest(name, names)!r}")
        return names.index(name)

    def require_positions(self, key: str, positions: list[int]) -> None:
        """Refuse `positions` that are off the table or repeated, under the rule for `key`."""
        self.require_range(key, positions, 0, self.count - 1, "position")
        self.require_distinct(key, positions, "position")

    def put_positions(self, **sets: list[int]) -> None:
        """Write each set of positions as the flags of the slice of its name."""
        for name, positions in sets.items():
            self.put(**{name: np.isin(range(self.count), positions)})

    def put_shared(self, asker: int | None, question: int, answer: bool | None) -> None:
        """Write the stones, and the latest `question` with its `asker` and its `answer`."""
        high, low = np.divmod(self.rows, WIDE)
        self.put(stone_high=high, stone_low=low, asker=self.relative(asker))
        self.put(question=divmod(question, WIDE), answer=answer)


class _AskingReader(_StonesReader):
    """For the main game, the duel and solo."""

    def __init__(self, game: LogoFix, view: _View) -> None:
        phases = ("ask",) if game.config.variant == "solo" else ("ask", "hide")
        super().__init__(game, view, phases)

    def observation(self) -> np.ndarray:
        view = self.view
        self.require_range("round", view.round, 0, self.rounds - 1)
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
        """L2."""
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


class _MatchingReader(_StonesReader):
    """For the two children's games."""

    def __init__(self, game: LogoFix, view: _View) -> None:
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
        view = self.view
        mover = first_not_none(view.to_move, view.seat, self.first_player)
        self.sit(first_not_none(view.seat, mover), mover)
        round = view.round
        if self.is_intro and "round" not in view.model_fields_set:
            round = min(*map(len, self.kept), self.rounds - 1)
        self.require_range("round", round, 0, (self.rounds if self.is_intro else MIDDLE) - 1)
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
