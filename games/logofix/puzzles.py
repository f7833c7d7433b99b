"""LogoFix positions from views, and the rule that a bad one breaks."""

from collections.abc import Mapping
from types import MappingProxyType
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
from .game import LogoFix
from .rules.facts import GRID, MIDDLE
from .rules.state import NONE, VARIANTS

TELLING_KEY = "stones"
_USUAL_PLAYERS = {"main": 4, "duel": 2, "solo": 1, "together": 3, "intro": 3}
_USUAL_DUEL = 5
_LAST_RANK = 127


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
    given = _read(view)
    told = given.stated_players(given.points, given.chips, given.red_chips, given.picks, given.kept)
    variant = first_not_none(given.variant, _variant_of(given, told))
    if variant not in VARIANTS:
        raise unknown("variant", variant, VARIANTS)
    players = first_not_none(told, _USUAL_PLAYERS[variant])
    usual = {"main": players, "duel": _USUAL_DUEL}.get(variant)
    rounds = usual and first_not_none(given.rounds, max(usual, given.round + 1))

    def config(disputes: str) -> Config:
        return plainest_config(
            "logofix",
            _VARIANT_RULES[variant],
            variant=variant,
            disputes=disputes,
            players=players,
            rounds=None if rounds == usual else rounds,
            goal=given.goal if variant == "together" else None,
        )

    try:
        if variant in ("main", "together"):
            observation_of(cast(LogoFix, load_game(config("settled"))), view)
    except IllegalPositionError as error:
        if error.rule in ("L4", "L5", "L7"):  # a vote may explain it
            return config("vote")
    return config("settled")


def _variant_of(view: _View, players: int | None) -> str:
    if view.shown is not None or len(view.stones) == MIDDLE:
        return "intro" if view.shown is None else "together"
    has_hider = first_not_none(view.hider, view.hidden) is not None or view.phase in (
        "hide",
        "vote",
    )
    return {1: "solo", 2: "duel"}.get(first_not_none(players, 0 if has_hider else 1), "main")


def observation_of(game: LogoFix, view: Mapping[str, Any]) -> np.ndarray:
    reader = _MatchingReader if game.is_matching else _AskingReader
    return reader(game, _read(view)).observation()


def _read(view: Mapping[str, Any]) -> _View:
    """Of open questions, only the stones that they have left count."""
    if isinstance(view, Mapping) and "may_say" in view:
        if view.get("pending"):
            raise IllegalPositionError("L15", "a question is still waiting for its ruling")
        asked = [each for each in view.get("asked", ()) if "text" not in each]
        words = ("may_say", "pending", "refused", "last_answer")
        view = {key: value for key, value in view.items() if key not in words} | {"asked": asked}
    return _View.read(view, "logofix")


_VARIANT_RULES = {"main": "L8", "duel": "L10", "solo": "L11", "together": "L12", "intro": "L14"}
_KEY_RULES = MappingProxyType(
    {
        "catalogue": "L1",
        "stones": "L2",
        "hidden": "L3",
        **dict.fromkeys(("asked", "last_answer"), "L4"),
        **dict.fromkeys(("found", "last_found"), "L6"),
        **dict.fromkeys(("at_stake", "spared"), "L7"),
        "goal": "L13",
    }
)
_MAIN_RULES = dict.fromkeys(("round", "rounds", "chips", "winners"), "L9")


class _StonesReader(ViewReader):
    """What all variants share."""

    def __init__(self, game: LogoFix, view: _View, phases: tuple[str, ...]) -> None:
        self.view, self.catalogue, self.variant = view, game.catalogue, game.config.variant
        self.RULES = {
            "": _VARIANT_RULES[self.variant],
            **_KEY_RULES,
            **({} if game.is_matching else {"remaining": "L5"}),
            **(_MAIN_RULES if self.variant == "main" else {}),
        }
        self.game, self.written = game, view
        self.require_option("variant", self.variant)
        super().__init__(game, view, phases[0])
        self.voting, self.count = game.config.disputes == "vote", game.stone_count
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
        for key in ("hider", "asker"):
            self.require_seats(key)

    def index(self, kind: str, name: str) -> int:
        """L1."""
        names = self.catalogue.stones if kind == "stone" else self.catalogue.questions
        if name not in names:
            reason = f"the catalogue has no {kind} {name!r:.80}"
            self.require("catalogue", False, f"{reason}; the nearest is {nearest(name, names)!r}")
        return names.index(name)

    def require_positions(self, key: str, positions: list[int]) -> None:
        self.require_range(key, positions, 0, self.count - 1, "position")
        self.require_distinct(key, positions, "position")

    def put_positions(self, **sets: list[int]) -> None:
        self.put(**{name: np.isin(range(self.count), each) for name, each in sets.items()})

    def put_shared(self, asker: int | None, question: int, answer: bool | None) -> None:
        high, low = np.divmod(self.rows, WIDE)
        self.put(stone_high=high, stone_low=low, asker=self.relative(asker))
        self.put(question=divmod(question, WIDE), answer=answer)


class _AskingReader(_StonesReader):
    def __init__(self, game: LogoFix, view: _View) -> None:
        super().__init__(game, view, ("ask",) if game.config.variant == "solo" else ("ask", "hide"))

    def observation(self) -> np.ndarray:
        view = self.view
        self.require_range("round", view.round, 0, self.rounds - 1)
        self._separable()
        hider, asker = self._roles()
        possible = self._sorted_out()
        knows = self.seat == hider and self.phase != "hide"
        reason = "only the hider's view has `hidden`, once the chip is hidden"
        self.require("hidden", knows == (view.hidden is not None) or (knows and self.over), reason)
        reason = f"the chip cannot be at position {view.hidden}, which is sorted out or spared"
        self.require("hidden", view.hidden in (None, *possible), reason)
        self._scores(asker)
        self._history(asker)
        self.put(hider=self.relative(hider), hidden=view.hidden)
        return self.finish(self._starter(hider), view.round)

    def _separable(self) -> None:
        """L2."""
        yes, no = self.catalogue.clear_yes[self.rows], self.catalogue.clear_no[self.rows]
        apart = yes @ no.T
        for pair in np.argwhere(np.triu(~(apart | apart.T), 1)):
            one, other = (self.view.stones[position] for position in pair)
            self.require("stones", False, f"no question clearly separates {one!r} and {other!r}")

    def _roles(self) -> tuple[int | None, int]:
        """L8: the hider and the asker."""
        view, players = self.view, self.players
        if self.variant == "solo":
            self.sit(0, 0)
            return None, 0
        hider, asker = view.hider, view.asker
        if self.phase == "hide":
            hider = first_not_none(hider, view.to_move, view.seat)
        elif view.hidden is not None:
            hider = first_not_none(hider, view.seat)
        if self.phase == "ask":
            asker = first_not_none(asker, view.to_move, None if view.seat == hider else view.seat)
        if hider is None:
            hider = (self.first_player + view.round * (self.variant == "main")) % players
            hider = (hider - (hider == asker)) % players
        asker = first_not_none(asker, (hider + 1) % players)
        self.require("", asker != hider, f"seat {hider} cannot both hide and ask")
        mover = {"hide": hider, "ask": asker}.get(
            self.phase, first_not_none(view.to_move, view.seat, hider)
        )
        self.sit(first_not_none(view.seat, mover if view.hidden is None else hider), mover)
        return hider, asker

    def _starter(self, hider: int | None) -> int:
        """Who hid first. In a duel that tells which half of the round this is."""
        view = self.view
        if hider is None or self.variant == "main":
            return ((hider or 0) - view.round) % self.players
        if (view.red_chips and view.red_chips[hider]) or (view.round == 0 and view.last_found):
            return 1 - hider
        is_first_deal = view.round == 0 and "last_found" in view.model_fields_set
        return hider if is_first_deal else self.first_player

    def _sorted_out(self) -> set[int]:
        """L4 to L7. Returns the positions at which the chip may be."""
        view, ruling = self.view, self.catalogue.ruling[self.rows]
        excused = self.catalogue.disputed[self.rows] & self.voting
        self.require_distinct("asked", [each.question for each in view.asked], "the question")
        agreeing, allowed = np.ones((2, GRID), bool)
        for each in view.asked:
            column = self.index("question", each.question)
            reason = f"{each.question!r} had one answer for all stones that were left"
            self.require("asked", len(set(ruling[allowed, column])) == 2, reason)
            agrees = ruling[:, column] == each.answer
            agreeing &= agrees
            allowed &= agrees | excused[:, column]
            for position in view.remaining or ():
                reason = f"{view.stones[position]!r} cannot remain after the answer to "
                self.require("remaining", allowed[position], f"{reason}{each.question!r}")
        voted_on = [*view.at_stake, *view.spared]
        remaining = first_not_none(
            view.remaining, sorted({*np.flatnonzero(agreeing).tolist(), *voted_on})
        )
        for position in voted_on:
            was_disputed = self.voting and position in remaining and allowed[position]
            reason = f"position {position} is at stake or spared, so it must remain, in a game with"
            self.require("spared", was_disputed and view.asked, f"{reason} votes and a question")
        reason = f"at_stake={view.at_stake}, but stones are at stake just during a vote"
        self.require("at_stake", self.over or bool(view.at_stake) == (self.phase == "vote"), reason)
        untouched = len(remaining) == GRID and not view.asked
        reason = "nothing is asked or sorted out before the chip is hidden"
        self.require("hidden", untouched or self.phase != "hide", reason)
        possible = set(remaining) - set(voted_on)
        self.require("remaining", possible, "no stone is left under which the chip could be")
        reason = "one stone remains, so the chip is found"
        self.require("found", len(remaining) > 1 or self.over, reason)
        self.put_positions(remaining=remaining, at_stake=view.at_stake, spared=view.spared)
        return possible

    def _scores(self, asker: int) -> None:
        """L9, L10."""
        noes = sum(not each.answer for each in self.view.asked) * (self.variant != "main")
        red = self.per_seat("red_chips", [noes * (seat == asker) for seat in range(self.players)])
        self.require_range("red_chips", red, 0, GRID * (self.variant != "main"))
        self.put(red_chips=self.from_seat(red))
        for key, variant in (("chips", "main"), ("points", "duel")):
            most = (self.view.round + self.over) * (self.variant == variant)
            scores = self.per_seat(key, [0] * self.players)
            self.require_range(key, scores, 0, most)
            self.require_range(key, sum(scores), 0, most, f"the sum of {key}")
            self.put(**{key: self.from_seat(scores)})

    def _history(self, asker: int) -> None:
        view, question = self.view, NONE
        ranks = np.zeros(len(self.catalogue.questions), int)
        for rank, each in enumerate(view.asked, 1):
            question = self.index("question", each.question)
            ranks[question] = min(rank, _LAST_RANK) * (1 if each.answer else -1)
        answers = [view.last_answer, view.asked[-1].answer if view.asked else None]
        # The answer that ended the game may have been to a `name`, which `asked` does not list.
        self.put_shared(asker, question, first_not_none(*(answers if self.over else answers[::-1])))
        finder, found = None, NONE
        if view.last_found:
            finder, found = view.last_found.seat, self.index("stone", view.last_found.stone)
        self.require_range("last_found", finder, 0, self.players - 1, "the finder's seat")
        self.put(asked=ranks, finder=self.relative(finder), found=divmod(found, WIDE))


class _MatchingReader(_StonesReader):
    def __init__(self, game: LogoFix, view: _View) -> None:
        super().__init__(game, view, ("pick", "reason"))
        self.require_option("goal", game.config.goal)
        self.goal, self.is_intro = game.config.goal, self.variant == "intro"
        self.picks: list[int | None] = self.per_seat("picks", [None] * self.players)
        # Only the first stone of the introduction has a place of its own.
        lead, kept = int(self.is_intro), self.per_seat("kept", [list[int]()] * self.players)
        self.kept = [each[:lead] + sorted(each[lead:]) for each in kept]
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
        self._places(round)
        self._points()
        speaker = self._last_reason()
        seat = speaker if self.phase == "vote" else mover
        starter = self.first_player if self.over else self._starter(first_not_none(seat), round)
        return self.finish(starter, round)

    def _places(self, round: int) -> None:
        """Each stone is in one place."""
        view = self.view
        reason = "a stone is shown in each pass of 'together', and never in 'intro'"
        self.require("", (view.shown is None) == self.is_intro, reason)
        picked = [pick for pick in self.picks if pick is not None]
        self.require_positions("", picked)
        away = [position for each in self.kept for position in each]
        away += [] if view.shown is None else [view.shown, *picked]
        remaining = first_not_none(view.remaining, sorted(set(range(MIDDLE)) - set(away)))
        self.require_positions("", [*away, *remaining])
        aside = MIDDLE - len(away) - len(remaining)
        reason = f"by round {round} as many shown stones are set aside, and not in `remaining`"
        self.require("", self.is_intro or aside >= round, reason)
        keeper, firsts = np.full(MIDDLE, NONE), [None] * self.players
        for seat, each in enumerate(self.kept):
            keeper[each] = self.relative(seat)
        if self.is_intro:
            firsts = [first_not_none(*each) for each in self.kept]
        self.put_positions(remaining=remaining)
        self.put(keeper=keeper, shown=view.shown, picks=self.from_seat(self.picks))
        self.put(first_picks=self.from_seat(firsts))

    def _points(self) -> None:
        """L13, L14."""
        judged = [len(each) for each in self.kept]
        if self.is_intro:
            waiting = [pick is not None for pick in self.picks]
            judged = [max(count - 1 - each, 0) for count, each in zip(judged, waiting, strict=True)]
        points = self.per_seat("points", judged)
        for seat, most in enumerate(judged):
            least = 0 if self.is_intro else most
            self.require_range("", points[seat], least, most, f"seat {seat}'s points")
        reason = f"a seat has reached the goal of {self.goal} stones, so the game is over"
        has_won = max(points) >= self.goal + (self.phase != "pick")
        self.require("goal", self.is_intro or not has_won, reason)
        self.put(points=self.from_seat(points))

    def _last_reason(self) -> int | None:
        """Returns who gave it."""
        latest = self.view.last_reason
        pending = latest is not None and latest.accepted is None
        reason = "just during a vote, `last_reason` awaits its verdict"
        self.require("", self.over or pending == (self.phase == "vote"), reason)
        if latest is None:
            self.put_shared(None, NONE, None)
            self.put(compared=[NONE, NONE])
            return None
        self.require_range("", latest.seat, 0, self.players - 1, "the speaker's seat")
        self.require("", len(latest.stones) == 2, "a reason compares two stones")
        self.require_positions("", latest.stones)
        if self.phase == "vote":
            reason = "the others vote on the shown stone and the speaker's pick"
            fits = latest.stones == [self.view.shown, self.picks[latest.seat]]
            self.require("", fits and latest.seat != self.to_move, reason)
        self.put_shared(latest.seat, self.index("question", latest.question), latest.accepted)
        self.put(compared=latest.stones)
        return latest.seat

    def _starter(self, seat: int, round: int) -> int:
        """The seat that begins each pass, from whose turn it is and who has had theirs."""
        players, picking = self.players, self.phase == "pick"
        has_pick = [pick is not None for pick in self.picks]
        if self.is_intro:
            ahead = [len(each) - round for each in self.kept]
            ahead[seat] -= not picking
            waits = [not picking and other == seat for other in range(players)]
            is_kept = picking or (round > 0 and self.picks[seat] in self.kept[seat][1:])
            reason = "a reason is given for the stone just picked and kept, from round 1 on"
            self.require("", has_pick == waits and is_kept, reason)
        else:
            ahead = [int(each == picking) for each in has_pick]
        done = sum(ahead)
        starter = (seat - done) % players
        in_order = [int((other - starter) % players < done) for other in range(players)]
        reason = f"picks and kept stones do not fit seat {seat}'s turn to {self.phase}"
        self.require("", done < players and ahead == in_order, reason)
        return starter
