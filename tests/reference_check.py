"""Plays the package and the plain references side by side, comparing every position."""

import functools
import random
from collections import Counter

import numpy as np
import reference_logofix
import reference_unikato
from logikato.encoding import Position


class Chance:
    """The only things that a reference learns from the real state."""

    def __init__(self, position):
        self.position, self.game = position, position.game

    @property
    def state(self):
        return self.position.states[0]

    def starter(self):
        return int(self.state["starter"])

    def deal(self):
        views = [self.position.view(seat) for seat in range(self.game.players)]
        bag = [tile for tile in self.game.secrets(self.state).tolist() if tile >= 0]
        return views[0]["table"][0]["tile"], views[0]["pool"], [v["rack"] for v in views], bag

    def stones(self, count):
        return [self.game.catalogue.stones[index] for index in self.state["stones"][:count]]

    def hiding_place(self):
        return int(self.state["hidden"])

    def shown(self):
        return int(self.state["shown"])

    def opinions(self, hider):
        seen = self.position.observe(hider)["observation"][self.game.layout["opinions"]]
        table, questions = seen.reshape(25, -1), self.game.catalogue.questions
        return {(p, questions[q]): bool(table[p, q] > 0) for p, q in np.argwhere(table).tolist()}


knowledge_of = functools.cache(reference_logofix.Knowledge)


def reference_of(position):
    """The reference for a position that has just been dealt."""
    game = position.game
    if game.config.game == "unikato":
        return reference_unikato.Unikato(game.config, Chance(position))
    return reference_logofix.start(game.config, knowledge_of(game.catalogue), Chance(position))


# How much a mix likes each kind of move. Even play alone never reaches a pass or a stalemate.
EVEN = {}
LAYING = {"place": 1000, "take": 5}
EMPTYING_THE_POOL = {"place": 1000, "end": 1e6, "take": 1000}
DAWDLING = {"place": 0.03, "take": 3}
EMPTYING_THE_BAG = {"place": 1e-9, "draw": 1000}
STALLING = {"place": 0.0001, "take": 1000}  # ten times as long as the others, so rarely played
MIXES = {
    "unikato": [EMPTYING_THE_BAG, *[EVEN, LAYING, EMPTYING_THE_POOL, DAWDLING] * 5, STALLING],
    "logofix": [EVEN, {"vote no": 10, "name": 0.2}, {"vote yes": 10, "name": 5}],
}


def pick(reference, moves, mix, luck):
    kinds = {}
    for move in moves:
        kind = move["move"] + {True: " yes", False: " no", None: ""}[move.get("yes")]
        kinds.setdefault(kind, []).append(move)
    (kind,) = luck.choices(list(kinds), [mix.get(kind, 1) for kind in kinds])
    options = kinds[kind]
    if kind == "reason" and mix:  # a random reason is almost always a clear no
        ruled_out = set.union(
            *(reference.knows.clear_no[stone] for stone in reference.pair(reference.to_move))
        )
        options = [move for move in options if move["question"] not in ruled_out] or options
    return luck.choice(options)


def key_of(move):
    return tuple(sorted(move.items()))


def compare_game(game, seed, mix=None):
    """Play one game, by default with the mix that its seed selects; count moves and events."""
    position, luck = Position(game, seed), random.Random(seed)
    reference, mixes = reference_of(position), MIXES[game.config.game]
    mix, count = mixes[seed % len(mixes)] if mix is None else mix, 0
    while True:
        where = f"{game.config.rules()}, seed {seed}, after {count} moves"
        assert position.to_move == reference.to_move, where
        for seat in range(game.players):
            seen = position.observe(seat)
            view, expected = game.view(seen["observation"]), reference.view(seat)
            wrong = {k: (view[k], expected[k]) for k in expected if view[k] != expected[k]}
            assert not wrong, f"{where}: seat {seat} sees {wrong}"
            assert (game.layout.low <= seen["observation"]).all(), where
            assert (seen["observation"] <= game.layout.high).all(), where
            assert seen["action_mask"].any() == (seat == reference.to_move), where
        if reference.to_move is None:
            return reference.events + Counter(moves=count, games=1)
        moves, legal = reference.moves(), position.legal_moves()
        actions = {key_of(move): action for action, move in legal.items()}
        assert len(actions) == len(legal), f"{where}: a move has two action numbers"
        assert actions.keys() == set(map(key_of, moves)), where
        move = pick(reference, moves, mix, luck)
        paid = position.play(actions[key_of(move)])
        rewards = reference.play(move)
        assert position.rewards == rewards and paid == any(rewards), where
        count += 1


def compare(game, moves, first_seed=0):
    """Compare whole games until at least `moves` moves are played."""
    events = Counter()
    while events["moves"] < moves:
        events += compare_game(game, first_seed + events["games"])
    return events
