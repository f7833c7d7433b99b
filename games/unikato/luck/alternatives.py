"""What else could have come out of the bag. It depends on nothing but the game so far."""

from ....rules.chance import GUESS, below, draw, stream
from ....rules.compiler import Array, compiled
from ..rules import packed

_MOVES = -1  # the number of a stream that no restored state uses


@compiled
def draw_actions(states: Array, shares: Array, actions: Array) -> None:
    """Fill each row of `actions` with draws from its `shares`, spread evenly over them."""
    count = actions.shape[1]
    for row in range(len(states)):
        key = stream(states[row].seed, GUESS, _MOVES)
        offset = below(key, states[row].moves, 1 << 20) / (1 << 20)
        passed = 0.0
        column = 0
        for action in range(shares.shape[1]):
            if shares[row, action] > 0:
                passed += shares[row, action] * count
                actions[row, column:] = action
                while column < count and column + offset < passed:
                    column += 1


@compiled
def play_again(states: Array, lookup: Array, actions: Array) -> None:
    """Each row holds copies of one state, which play their `actions`.

    The first keeps its bag. The others share one new order and cut it at different places, so
    that few tiles come twice. A round that begins is dealt anew for them too.
    """
    for row in range(len(states)):
        key = stream(states[row, 0].seed, GUESS, 1 + states[row, 0].moves)
        count = states[row, 0].bag_count
        order = states[row, 1].bag
        stride = max(count // (states.shape[1] - 1), 1)
        for index in range(count):
            swap = below(key, index, index + 1)
            order[index], order[swap] = order[swap], order[index]
        for column in range(2, states.shape[1]):
            for index in range(count):
                states[row, column].bag[index] = order[(index + (column - 1) * stride) % count]
        for column in range(states.shape[1]):
            if column:
                states[row, column].seed = draw(~key, column)
            packed.apply_action(states[row, column], lookup, actions[row, column])
