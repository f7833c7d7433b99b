"""The encodings' facts, worked out slowly from views and moves as the manual words them."""

import functools
import itertools

import numpy as np

SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
LOOK_AHEAD = 5


def features(tile):
    return [tile // 27, tile // 9 % 3, tile // 3 % 3, tile % 3]


@functools.cache
def related(one, other):
    return sum(a != b for a, b in zip(features(one), features(other), strict=True)) == 1


def around(cell):
    return [(cell[0] + x, cell[1] + y) for x, y in SIDES]


def touched(table, cell):
    return [table[each] for each in around(cell) if each in table]


def fits(table, cell, tile):
    return cell not in table and all(related(tile, other) for other in touched(table, cell))


@functools.cache
def chains_of(tiles):
    """Each set of `tiles` that can be ordered into a chain, with the tiles that can begin it."""
    chains = {frozenset(): set()}
    level = {(frozenset([tile]), tile) for tile in tiles}
    while level:
        for chain, end in level:
            chains.setdefault(chain, set()).add(end)
        level = {(c | {t}, t) for c, end in level for t in tiles - c if related(end, t)}
    return chains


def longest(tiles):
    return max(map(len, chains_of(tiles)))


def in_two_chains(tiles):
    return max(len(chain) + longest(tiles - chain) for chain in chains_of(tiles))


def has_room(table, cell, tile, rest, wants_bonus, ahead=LOOK_AHEAD):
    wants_bonus = wants_bonus and len(touched(table, cell)) < 2
    if not rest or not ahead:
        return not wants_bonus
    table = table | {cell: tile}
    return any(
        has_room(table, onward, other, rest - {other}, wants_bonus, ahead - 1)
        for other in chains_of(rest).get(rest, ())
        for onward in around(cell)
        if fits(table, onward, other)
    )


class PlainUnikato:
    """Each method gives a row's facts as whole numbers, by column name."""

    def __init__(self, view):
        self.view, self.rack = view, frozenset(view["rack"])
        self.table = {(laid["x"], laid["y"]): laid["tile"] for laid in view["table"]}
        self.pool = set(view["pool"]) - set(view["given"])
        seen = itertools.chain(self.rack, view["pool"], self.table.values(), *view["known"])
        self.unseen = set(range(81)) - set(seen)
        self.chains, self.longest = chains_of(self.rack), longest(self.rack)
        self.free = {cell for laid in self.table for cell in around(laid)} - set(self.table)
        self.fitting = {tile for tile in self.rack if self.fits(tile)}

    def fits(self, tile):
        return any(fits(self.table, cell, tile) for cell in self.free)

    def left(self):
        fitting = [len(chain) for chain, ends in self.chains.items() if ends & self.fitting]
        held = self.longest, in_two_chains(self.rack), max(fitting, default=0)
        return [len(self.rack) - each for each in held]

    def _tile(self, tile):
        others, near = self.rack - {tile}, [each for each in self.unseen if related(tile, each)]
        return {
            "present": 1,
            "relatives": sum(related(tile, other) for other in others),
            "bridges": sum(any(related(each, other) for other in others) for each in near),
            "fits": self.fits(tile),
        }

    def pool_row(self, tile):
        return self._tile(tile) | {"gain": longest(self.rack | {tile}) - self.longest}

    def rack_row(self, tile):
        rest = self.rack - {tile}
        swapped = max((longest(rest | {other}) for other in self.pool), default=0)
        return self._tile(tile) | {
            "gain": max(swapped - self.longest, 0),
            "loss": self.longest - longest(rest),
            "paired": in_two_chains(rest) < in_two_chains(self.rack),
        }

    def lay_row(self, tile):
        begun = [chain for chain, ends in self.chains.items() if tile in ends]
        spare = [chain for chain in begun if longest(self.rack - chain) == self.longest]
        lengths = {"chain": max(map(len, begun)), "run": max(map(len, spare), default=0)}
        return self.rack_row(tile) | lengths

    def cell_row(self, tile, cell):
        table, view = self.table, self.view
        wants_bonus = not (view["bonus_earned"] or view["in_bonus"])
        whole = tile in self.chains.get(self.rack, ())
        clears = whole and has_room(table, cell, tile, self.rack - {tile}, False)
        clears_two = not (clears or view["in_bonus"]) and any(
            has_room(table, cell, tile, first - {tile}, wants_bonus)
            for first, ends in self.chains.items()
            if tile in ends and self._leaves_a_chain(first)
        )
        return {
            "clears": clears,
            "clears_two": clears_two,
            "earns": wants_bonus and len(touched(table, cell)) >= 2,
            "room": sum(each not in table and not touched(table, each) for each in around(cell)),
        }

    def _leaves_a_chain(self, first):
        ends = self.chains.get(self.rack - first, ())
        return any(end in self.fitting or any(related(end, t) for t in first) for end in ends)


class PlainLogoFix:
    """The rows with the facts shown."""

    def __init__(self, game, view):
        catalogue, self.view = game.catalogue, view
        rows = [catalogue.stones.index(stone) for stone in view["stones"]]
        self.questions, self.yes = catalogue.questions, catalogue.ruling[rows].astype(bool)
        self.disputed = catalogue.disputed[rows].astype(bool) & (game.config.disputes == "vote")
        self.possible = [each for each in view["remaining"] if each not in view["spared"]]
        self.narrow = self.yes.sum(axis=0) <= 25

    def to_match(self):
        view = self.view
        if view["variant"] == "together":
            return view["shown"]
        return next(iter(view["kept"][view["seat"]]), None)

    def stone_row(self, position):
        if "picks" in self.view:
            partner = position if self.to_match() is None else self.to_match()
            shared = self.yes[position] & self.yes[partner] & self.narrow
            return {"present": 1, "reasons": shared.sum()}
        noes = (~self.yes[self.possible]).sum(axis=0)[~self.yes[position]]
        spared = position in self.view["spared"]
        return {"present": 1, "spared": spared, "company": min(noes, default=25)}

    def question_row(self, name):
        question = self.questions.index(name)
        yes, disputed = self.yes[:, question], self.disputed[:, question]
        if "picks" in self.view:
            both = [self.to_match(), self.view["picks"][self.view["seat"]]]
            clear = not disputed[both].any()
            return {"shared": yes[both].all(), "narrow": self.narrow[question], "clear": clear}
        return {"no": np.mean(~yes[self.possible]), "disputed": np.mean(disputed[self.possible])}
