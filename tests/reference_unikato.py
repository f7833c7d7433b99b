"""Unikato in slow, plain Python, written from the rule book alone to check the compiled core.

It shares no code with the package. `chance.deal()` supplies each round's shuffle, and `events`
counts the rare situations that a comparison has been through.
"""

from collections import Counter
from functools import cache


def features(tile):
    return tile // 27, tile // 9 % 3, tile // 3 % 3, tile % 3


@cache
def differ_in_one(one, other):
    return sum(a != b for a, b in zip(features(one), features(other), strict=True)) == 1


def around(cell):
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def fitting_cells(table, tile, last=None):
    """U4, and U5 if `last` is the cell just laid."""
    anchors = [last] if last else [cell for cell in table if differ_in_one(tile, table[cell])]
    empty = {cell for anchor in anchors for cell in around(anchor) if cell not in table}
    return [
        cell
        for cell in sorted(empty)
        if all(differ_in_one(tile, table[other]) for other in around(cell) if other in table)
    ]


def can_go_out(table, rack, last=None, earned=False, in_bonus=False):
    if not rack or (earned and not in_bonus and can_go_out(table, rack, in_bonus=True)):
        return True
    return any(
        can_go_out(
            table | {cell: tile},
            rack - {tile},
            cell,
            earned or sum(other in table for other in around(cell)) >= 2,
            in_bonus,
        )
        for tile in rack
        for cell in fitting_cells(table, tile, last)
    )


def payout(winners, players):
    if len(winners) == players:
        return [0.0] * players
    share, loss = 1 / len(winners), -1 / (players - len(winners))
    return [share if seat in winners else loss for seat in range(players)]


class Unikato:
    def __init__(self, config, chance):
        self.config, self.chance, self.players = config, chance, config.players
        self.first = chance.starter() if config.first_player == "random" else config.first_player
        self.penalties = [0] * self.players
        self.points, self.turns_played = [0] * self.players, 0
        self.round, self.winners, self.events = 0, [], Counter()
        self._deal()

    def _deal(self):
        start, self.pool, self.racks, self.bag = self.chance.deal()
        assert len(self.pool) == 3
        assert [len(rack) for rack in self.racks] == [self.config.rack_size] * self.players
        held = [tile for rack in self.racks for tile in rack]
        assert sorted([start, *self.pool, *held, *self.bag]) == list(range(81))
        self.table = {(0, 0): start}
        self.taken_openly, self.layers, self.idle = set(), [], 0
        self._begin_turn((self.first + self.round) % self.players)

    def _begin_turn(self, seat):
        self.to_move, self.phase = seat, "turn"
        self.last, self.given = None, []
        self.bonus_earned = self.in_bonus = self.busy = False

    @property
    def rack(self):
        return self.racks[self.to_move]

    def _pool_closed(self):
        return self.idle >= 5 * self.players and len(self.bag) > 0

    def _receipts(self):
        tiles = [] if self._pool_closed() else [t for t in self.pool if t not in self.given]
        return [{"move": "take", "tile": t} for t in tiles] + [{"move": "draw"}] * bool(self.bag)

    def moves(self):
        if self.phase == "over":
            return []
        if self.phase in ("swap", "refill"):
            return self._receipts()
        moves = [
            {"move": "place", "tile": tile, "x": x, "y": y}
            for tile in self.rack
            for x, y in fitting_cells(self.table, tile, self.last)
        ]
        if self.phase != "chain" and self._receipts():
            moves += [{"move": "give", "tile": tile} for tile in self.rack]
        if self.phase != "turn" or not moves:
            moves.append({"move": "end"})
        return moves

    def play(self, move):
        """Play a legal move and return what it pays each seat."""
        kind, mover = move["move"], self.to_move
        if self.in_bonus and self.phase == "bonus":
            self.events[f"bonus {kind}"] += 1
        if kind == "place":
            self._place(move["tile"], (move["x"], move["y"]))
        elif kind == "give":
            self.rack.remove(move["tile"])
            self.taken_openly.discard(move["tile"])
            self.pool.append(move["tile"])
            self.given.append(move["tile"])
            self.phase = "swap"
        elif kind == "end":
            self._end()
        else:
            self._receive(move.get("tile"))
        rewards = payout(self.winners, self.players) if self.winners else [0.0] * self.players
        if kind == "place" and self.config.goal == "points":
            for seat in range(self.players):
                if self.players == 1:
                    rewards[seat] += 1
                else:
                    rewards[seat] += 1 / 20 if seat == mover else -1 / 20 / (self.players - 1)
        return rewards

    def _place(self, tile, cell):
        if not self.in_bonus and sum(other in self.table for other in around(cell)) >= 2:
            self.bonus_earned = True
        self.rack.remove(tile)
        self.table[cell] = tile
        self.layers.append(self.to_move)
        self.phase, self.last, self.busy = "chain", cell, True
        if self.config.goal == "points":
            self.points[self.to_move] += 1
        if not self.rack and self.bag and self.config.goal == "points":
            self.events["rack laid for points"] += 1
            self.last, self.bonus_earned = None, False
            self._refill()
        elif not self.rack:
            self.events["out, bag full" if self.bag else "out, bag empty"] += 1
            self._end_round([self.to_move])

    def _end(self):
        self.events["pass"] += self.phase == "turn"
        self.last = None
        if self.phase == "chain" and self.bonus_earned and not self.in_bonus:
            self.phase, self.in_bonus = "bonus", True
        else:
            self._refill()

    def _receive(self, tile):
        if tile is None:
            self._draw()
        else:
            self.pool.remove(tile)
            self.rack.append(tile)
            self.taken_openly.add(tile)
        if self.phase == "swap":
            self._refill()
        else:
            self._end_turn()

    def _draw(self):
        self.rack.append(self.bag.pop(0))
        self.busy = True

    def _refill(self):
        if self.config.refill == "full":
            while self.bag and len(self.rack) < self.config.rack_size:
                self._draw()
        elif len(self.rack) < self.config.rack_size and self._receipts():
            self.phase = "refill"
            self.events["refill after a swap"] += bool(self.given)
            return
        self._end_turn()

    def _end_turn(self):
        self.idle = 0 if self.busy else self.idle + 1
        self.turns_played += 1
        if self.players == 1 and self.turns_played == self.config.turns:
            self.events["out of turns"] += 1
            self.phase, self.to_move = "over", None
            return
        if self.idle >= 5 * self.players and not self.bag:
            self._end_round(self._blocked_winners())
            return
        self.events["pool closed"] += self._pool_closed()
        self._begin_turn((self.to_move + 1) % self.players)

    def _blocked_winners(self):
        sizes = [len(rack) for rack in self.racks]
        tied = [seat for seat in range(self.players) if sizes[seat] == min(sizes)]
        layers = [seat for seat in self.layers if seat in tied]
        how = "fewest" if len(tied) == 1 else "last layer" if layers else "shared"
        self.events[f"blocked, {how}"] += 1
        return layers[-1:] or tied

    def _end_round(self, winners):
        for seat, rack in enumerate(self.racks):
            self.penalties[seat] += len(rack) if self.config.goal == "out" else 0
        if self.round + 1 < self.config.rounds:
            self.round += 1
            self._deal()
            return
        if self.players == 1:
            winners = []
        elif self.config.goal == "points":
            winners = [s for s in range(self.players) if self.points[s] == max(self.points)]
            self.events["points tied"] += len(winners) > 1
        elif self.config.rounds > 1:
            winners = [s for s in range(self.players) if self.penalties[s] == min(self.penalties)]
            self.events["match tied"] += len(winners) > 1
        self.winners, self.phase, self.to_move = winners, "over", None

    def view(self, seat):
        laid = sorted((tile, x, y) for (x, y), tile in self.table.items())
        view = {
            "seat": seat,
            "to_move": self.to_move,
            "phase": self.phase,
            "round": self.round,
            "winners": self.winners,
            "table": [{"tile": tile, "x": x, "y": y} for tile, x, y in laid],
            "rack": sorted(self.racks[seat]),
            "pool": sorted(self.pool),
            "bag": len(self.bag),
            "rack_sizes": [len(rack) for rack in self.racks],
            "penalties": self.penalties,
            "known": [sorted(self.taken_openly.intersection(rack)) for rack in self.racks],
        }
        if self.config.goal == "points":
            view["points"] = self.points
        if self.players == 1:
            view["turns_left"] = self.config.turns - self.turns_played
        if self.phase == "over":
            return view
        if self.phase == "chain":
            view["last"] = self.table[self.last]
        return view | {
            "given": self.given,
            "bonus_earned": self.bonus_earned and not self.in_bonus,
            "in_bonus": self.in_bonus,
            "idle": self.idle,
            "take_blocked": self._pool_closed(),
        }
