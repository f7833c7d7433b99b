"""LogoFix in slow, plain Python, written from the rule book alone to check the compiled core.

It shares no code with the package. `chance` supplies stones, opinions, the shown stone and solo's
hiding place, and `events` counts the rare situations that a comparison has been through.
"""

from collections import Counter
from itertools import combinations

from reference_unikato import payout


class Knowledge:
    """L1, from a catalogue's names and agreements."""

    def __init__(self, catalogue):
        self.questions = list(catalogue.questions)
        self.yes, self.clear_yes, self.clear_no = {}, {}, {}
        for stone, row in zip(catalogue.stones, catalogue.agreement.tolist(), strict=True):
            shares = list(zip(self.questions, row, strict=True))
            self.yes[stone] = {question for question, share in shares if share > 0.5}
            self.clear_yes[stone] = {question for question, share in shares if share >= 0.75}
            self.clear_no[stone] = {question for question, share in shares if share <= 0.25}

    def disputed(self, stone, question):
        return question not in self.clear_yes[stone] and question not in self.clear_no[stone]

    def separable(self, one, other):
        return bool(
            self.clear_yes[one] & self.clear_no[other] or self.clear_no[one] & self.clear_yes[other]
        )


def leaders(counts):
    return [seat for seat, count in enumerate(counts) if count == max(counts)]


class Table:
    """What all variants share."""

    def __init__(self, config, knowledge, chance):
        self.config, self.knows, self.chance = config, knowledge, chance
        self.variant, self.players = config.variant, config.players
        self.first = chance.starter() if config.first_player == "random" else config.first_player
        self.round, self.winners, self.events = 0, [], Counter()
        self.rewards = [0.0] * self.players

    def play(self, move):
        """Play a legal move and return what it pays each seat."""
        self.rewards = [0.0] * self.players
        (argument,) = (value for key, value in move.items() if key != "move")
        getattr(self, f"_{move['move']}")(argument)
        return self.rewards

    def _clockwise_from(self, seat):
        return [(seat + step) % self.players for step in range(self.players)]

    def _open_vote(self, voters):
        self.voters, self.ballots = voters, []
        self.phase, self.to_move = "vote", voters[0]

    def _vote(self, yes):
        self.ballots.append(yes)
        if len(self.ballots) < len(self.voters):
            self.to_move = self.voters[len(self.ballots)]
            return
        self.events["vote tied"] += 2 * sum(self.ballots) == len(self.ballots)
        self._decide(2 * sum(self.ballots) > len(self.ballots))

    def _finish(self, counts=None):
        self.phase, self.to_move = "over", None
        if counts:
            self.winners = leaders(counts)
            self.rewards = payout(self.winners, self.players)
            self.events["all tied"] += len(self.winners) == self.players
            self.events["some tied"] += 1 < len(self.winners) < self.players

    def view(self, seat):
        return {
            "seat": seat,
            "to_move": self.to_move,
            "phase": self.phase,
            "round": self.round,
            "winners": self.winners,
            "stones": self.stones,
            "remaining": sorted(self.remaining),
        }


BALLOTS = [{"move": "vote", "yes": False}, {"move": "vote", "yes": True}]


class Asking(Table):
    """The main game, the duel and solo (L2 to L11)."""

    def __init__(self, config, knowledge, chance):
        super().__init__(config, knowledge, chance)
        self.rounds = config.rounds or {"main": self.players, "duel": 5, "solo": 1}[self.variant]
        self.chips, self.red_chips, self.points = ([0] * self.players for _ in range(3))
        self._deal(None if self.variant == "solo" else self.first)

    def _deal(self, hider):
        self.stones = self.chance.stones(25)
        assert len(set(self.stones)) == 25
        assert all(self.knows.separable(*pair) for pair in combinations(self.stones, 2))
        self.remaining, self.at_stake, self.spared = set(range(25)), set(), set()
        self.hider, self.hidden, self.asked = hider, None, []
        self.opinions = self.chance.opinions(hider) if self.config.disputes == "vote" else None
        if hider is None:
            self.hidden, self.asker = self.chance.hiding_place(), 0
            self.phase, self.to_move = "ask", 0
        else:
            self.asker = (hider + 1) % self.players
            self.phase, self.to_move = "hide", hider

    def moves(self):
        if self.phase == "hide":
            return [{"move": "hide", "position": position} for position in range(25)]
        if self.phase != "ask":
            return BALLOTS if self.phase == "vote" else []
        rulings = [self.knows.yes[self.stones[position]] for position in self.remaining]
        splitting = set.union(*rulings) - set.intersection(*rulings)
        splitting -= {entry["question"] for entry in self.asked}
        moves = [{"move": "ask", "question": q} for q in self.knows.questions if q in splitting]
        if len(self.remaining) == 2:
            moves += [{"move": "name", "position": p} for p in sorted(self.remaining)]
        return moves

    def _hide(self, position):
        self.hidden, self.phase, self.to_move = position, "ask", self.asker

    def _in_doubt(self, position, question):
        return self.opinions is not None and self.knows.disputed(self.stones[position], question)

    def applies(self, position, question):
        if self._in_doubt(position, question):
            return self.opinions[position, question]
        return question in self.knows.yes[self.stones[position]]

    def _ask(self, question):
        self.answer = self.applies(self.hidden, question)
        ruling = question in self.knows.yes[self.stones[self.hidden]]
        self.events["answer against the ruling"] += self.answer != ruling
        self.asked.append({"question": question, "answer": self.answer})
        unfit = {p for p in self.remaining if self.applies(p, question) != self.answer}
        self.at_stake = {p for p in unfit if self._in_doubt(p, question)}
        self.remaining -= unfit - self.at_stake
        if self.at_stake:
            self._open_vote(self._clockwise_from(self.hider))
        else:
            self._go_on()

    def _decide(self, remove):
        self.events["removed by vote" if remove else "spared"] += 1
        self.events["spared, then at stake again"] += bool(self.spared & self.at_stake)
        if remove:
            self.remaining -= self.at_stake
        else:
            self.spared |= self.at_stake
        self.at_stake = set()
        self.events["found by vote"] += len(self.remaining) == 1
        self._go_on()

    def _name(self, position):
        self.answer = position == self.hidden
        self.events["named rightly" if self.answer else "named wrongly"] += 1
        self.remaining = {self.hidden}
        self._go_on()

    def _go_on(self):
        if not self.answer and self.variant != "main":
            self.red_chips[self.asker] += 1
            self.rewards[self.asker] -= self.variant == "solo"
        if len(self.remaining) == 1:
            assert self.remaining == {self.hidden}
            self.events["found by a yes" if self.answer else "found by a no"] += 1
            self._found()
            return
        if not self.answer and self.variant == "main":
            self.asker = next(s for s in self._clockwise_from(self.asker + 1) if s != self.hider)
        self.phase, self.to_move = "ask", self.asker

    def _found(self):
        self.chips[self.asker] += self.variant == "main"
        if self.variant == "duel" and self.hider == self.first:
            self._deal(self.asker)
            return
        if self.variant == "duel":
            self.events["round tied"] += self.red_chips[0] == self.red_chips[1]
            for seat in (0, 1):
                self.points[seat] += self.red_chips[seat] < self.red_chips[1 - seat]
        if self.round + 1 == self.rounds:
            self._finish({"main": self.chips, "duel": self.points, "solo": None}[self.variant])
            return
        self.round += 1
        self.red_chips = [0] * self.players
        self._deal((self.hider + 1) % self.players)

    def view(self, seat):
        return super().view(seat) | {
            "hider": self.hider,
            "hidden": self.hidden if seat == self.hider else None,
            "at_stake": sorted(self.at_stake),
            "spared": sorted(self.spared & self.remaining),
            "asked": self.asked,
            "chips": self.chips,
            "red_chips": self.red_chips,
            "points": self.points,
        }


class OpenAsking(Asking):
    """With questions in own words (L15). `moves` lists only those of the catalogue."""

    def play(self, move):
        if move["move"] != "say":
            return super().play(move)
        self.rewards, self.text = [0.0] * self.players, move["text"]
        if "yes" in move:
            self._take_ruling(move["yes"], [])
            if self.phase == "object":
                self._sort_out(move.get("disputed", []))
        elif "refused" not in move:
            self.phase, self.to_move = "judge", self.hider
        return self.rewards

    def _refuse(self, reason):
        self.events["refused by the hider"] += 1
        self.phase, self.to_move = "ask", self.asker

    def _rule(self, yes):
        voting = self.config.disputes == "vote"
        self._take_ruling(yes, self._clockwise_from(self.hider)[1:] if voting else [])
        if self.phase == "object" and not voting:
            self._sort_out([])

    def _take_ruling(self, yes, objectors):
        if set(yes) in (set(), self.remaining):
            self.events["no split"] += 1
            self.phase, self.to_move = "ask", self.asker
            return
        self.answer = self.hidden in yes
        self.leaving = {p for p in self.remaining if (p in yes) != self.answer}
        self.objectors, self.objected = objectors, set()
        self.phase, self.to_move = "object", next(iter(objectors), None)

    def _object(self, positions):
        self.objected.update(positions)
        self.objectors.pop(0)
        if self.objectors:
            self.to_move = self.objectors[0]
        else:
            self.events["objected to"] += bool(self.objected)
            self._sort_out(self.objected)

    def _sort_out(self, disputed):
        self.events["open yes" if self.answer else "open no"] += 1
        self.asked.append({"question": None, "text": self.text, "answer": self.answer})
        self.at_stake = self.leaving & set(disputed)
        self.remaining -= self.leaving - self.at_stake
        if self.at_stake:
            self._open_vote(self._clockwise_from(self.hider))
        else:
            self._go_on()


class Matching(Table):
    """What belongs together? and the introduction (L12 to L14)."""

    def __init__(self, config, knowledge, chance):
        super().__init__(config, knowledge, chance)
        self.stones = chance.stones(50)
        assert len(set(self.stones)) == 50
        self.remaining, self.shown = set(range(50)), None
        self.kept = [[] for _ in range(self.players)]
        self.accepted = [0] * self.players
        self._begin_pass()

    def _begin_pass(self):
        if self.variant == "together":
            self.shown = self.chance.shown()
            self.remaining.remove(self.shown)
        self.picks = [None] * self.players
        self.phase, self.to_move = "pick", self.first

    def moves(self):
        if self.phase == "pick":
            return [{"move": "pick", "position": p} for p in sorted(self.remaining)]
        if self.phase == "reason":
            return [{"move": "reason", "question": q} for q in self.knows.questions]
        return BALLOTS if self.phase == "vote" else []

    def _pick(self, position):
        self.remaining.remove(position)
        self.picks[self.to_move] = position
        following = (self.to_move + 1) % self.players
        if self.variant == "together":
            self.to_move = following
            self.phase = "reason" if following == self.first else "pick"
            return
        self.kept[self.to_move].append(position)
        if self.round == 0:
            self.picks[self.to_move] = None
            self._after(self.to_move)
        else:
            self.phase = "reason"

    def pair(self, seat):
        other = self.shown if self.variant == "together" else self.kept[seat][0]
        return self.stones[other], self.stones[self.picks[seat]]

    def _reason(self, question):
        self.speaker, knows = self.to_move, self.knows
        pair = self.pair(self.speaker)
        fits = all(question in knows.yes[stone] for stone in pair)
        if sum(question in knows.yes[stone] for stone in self.stones) > 25:
            self.events["too broad"] += fits
            self._decide(False)
        elif (
            self.config.disputes == "vote"
            and not any(question in knows.clear_no[stone] for stone in pair)
            and any(knows.disputed(stone, question) for stone in pair)
        ):
            self._open_vote(self._clockwise_from(self.speaker)[1:])
        else:
            self._decide(fits)

    def _decide(self, accept):
        self.events["accepted" if accept else "rejected"] += 1
        self.accepted[self.speaker] += accept
        pick, self.picks[self.speaker] = self.picks[self.speaker], None
        if self.variant == "together":
            if accept:
                self.kept[self.speaker].append(pick)
            else:
                self.remaining.add(pick)
        self._after(self.speaker)

    def _after(self, seat):
        following = (seat + 1) % self.players
        if following != self.first:
            self.phase = "reason" if self.variant == "together" else "pick"
            self.to_move = following
        elif self.variant == "intro" and self.round == 2:
            self._finish()
            self.rewards = [sum(self.accepted) / (2 * self.players)] * self.players
        elif self.variant == "together" and max(self.accepted) >= self.config.goal:
            self.events["goal reached"] += 1
            self._finish([count >= self.config.goal for count in self.accepted])
        elif self.variant == "together" and len(self.remaining) <= self.players:
            self.events["middle ran out"] += 1
            self._finish(self.accepted)
        else:
            self.round += 1
            self._begin_pass()

    def view(self, seat):
        kept = [sorted(stones) for stones in self.kept]
        if self.variant == "intro":
            kept = [stones[:1] + sorted(stones[1:]) for stones in self.kept]
        return super().view(seat) | {
            "hider": None,
            "hidden": None,
            "shown": self.shown,
            "picks": self.picks,
            "kept": kept,
            "points": self.accepted,
        }


def start(config, knowledge, chance):
    asking = OpenAsking if config.questions == "open" else Asking
    game = Matching if config.variant in ("together", "intro") else asking
    return game(config, knowledge, chance)
