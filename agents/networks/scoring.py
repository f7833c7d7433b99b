"""The scoring policy's network in compiled code, so that it plays and searches without torch.

It mirrors `training.policy.ScoringNetwork`, and a test holds the two together. Both its policy and
its value are perceptrons with two hidden layers.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...encoding.features import FeatureBatch, Features, rows_differ
from ...rules.chance import AGENT, MAX_SEED, draw, stream
from ...rules.common import fill
from ...rules.compiler import Array, compiled, compiled_floats
from ...rules.machine import copy_entries, scratch

MAX_WIDTH = 256
_LIVE_SLOTS = MAX_WIDTH + 1
# A literal True or False would have Numba compile a kernel once for each.
_RECTIFIED, _AS_THEY_ARE = np.True_, np.False_


class Network(NamedTuple):
    """The tensors. Matrices are inputs x outputs. Row 0 of both embeddings is padding, all zero."""

    action_in: Array
    position_in: Array
    in_bias: Array
    hidden: Array
    hidden_bias: Array
    score: Array
    value_in: Array
    value_in_bias: Array
    value_hidden: Array
    value_hidden_bias: Array
    value: Array
    value_bias: Array
    context: Array
    item: Array

    @classmethod
    def of(cls, tensors: Mapping[str, np.ndarray]) -> "Network":
        """Return copies of `tensors`, of the type and layout that the kernels are compiled for."""
        return cls(*(np.array(tensors[name], np.float32, order="C") for name in cls._fields))


def network_shapes(
    actions: int, positions: int, vocabulary: int, width: int, embedding: int
) -> dict[str, tuple[int, ...]]:
    """Return the shape of each tensor of a `Network`.

    Args:
        actions: The number of action features.
        positions: The number of position features.
        vocabulary: The number of words.
        width: The size of a hidden layer.
        embedding: The size of a word's embedding.
    """
    vector = (width,)
    square = (width, width)
    table = (vocabulary + 1, embedding)
    policy = [(actions, width), (positions, width), vector, square, vector, vector]
    value = [(positions, width), vector, square, vector, vector, (1,)]
    return dict(zip(Network._fields, [*policy, *value, table, table], strict=True))


def unusable_tensor(tensors: Mapping[str, np.ndarray], features: Features) -> str | None:
    """Return the name of the first of `tensors` whose shape does not fit `features`, if any.

    Compiled code checks no index, so it may run only on tensors that pass.
    """
    width = np.size(tensors.get("in_bias", ()))
    item_shape = np.shape(tensors.get("item", ()))
    embedding = item_shape[-1] if item_shape else 0
    if width > MAX_WIDTH:
        return "in_bias"
    if embedding > (MAX_WIDTH if features.vocabulary else 0):
        return "item"
    sizes = len(features.action_names), len(features.position_names), len(features.vocabulary)
    for name, shape in network_shapes(*sizes, width, embedding).items():
        if name not in tensors or tensors[name].shape != shape:
            return name
    return None


@compiled_floats
def _add_product(out: Array, inputs: Array, matrix: Array, rectify: bool) -> None:
    """Do `out += inputs @ matrix`. With `rectify`, negative inputs count as zero."""
    # Most inputs are zero, so the others are listed first.
    live = scratch(_LIVE_SLOTS, np.uint16)
    count = 0
    for index in range(len(matrix)):
        live[count] = index
        count += inputs[index] > 0 if rectify else inputs[index] != 0
    # Taking four rows at a time spares three of four loads and stores of `out`.
    for at in range(0, count - 3, 4):
        i, j, k, m = live[at], live[at + 1], live[at + 2], live[at + 3]
        a, b, c, d = inputs[i], inputs[j], inputs[k], inputs[m]
        for unit in range(len(out)):
            first_two = a * matrix[i, unit] + b * matrix[j, unit]
            out[unit] += first_two + c * matrix[k, unit] + d * matrix[m, unit]
    for at in range(count - count % 4, count):
        a = inputs[live[at]]
        for unit in range(len(out)):
            out[unit] += a * matrix[live[at], unit]


@compiled_floats
def _upper_layers(first: Array, hidden: Array, bias: Array, output: Array) -> float:
    """Return a perceptron's output, given the sums of its `first` layer."""
    second = scratch(MAX_WIDTH, np.float32)[: len(first)]
    copy_entries(second, bias, len(second))
    _add_product(second, first, hidden, _RECTIFIED)
    total = np.float32(0)
    for unit in range(len(second)):
        total += max(second[unit], np.float32(0)) * output[unit]
    return float(total)


@compiled_floats
def score_actions(
    net: Network, position: Array, context: Array, rows: Array, items: Array, scores: Array
) -> None:
    """Write the logits of one observation's actions to `scores`. `FeatureBatch` has the rest."""
    width = len(net.in_bias)
    from_position = scratch(MAX_WIDTH, np.float32)[:width]
    copy_entries(from_position, net.in_bias, width)
    _add_product(from_position, position, net.position_in, _AS_THEY_ARE)

    depth = net.item.shape[1]
    context_sum = scratch(MAX_WIDTH, np.float32)[:depth]
    fill(context_sum, 0)
    words = 0
    if depth:
        for word in context:
            words += word != 0
            for unit in range(depth):
                context_sum[unit] += net.context[word, unit]

    first = scratch(MAX_WIDTH, np.float32)[:width]
    from_features = np.float32(0)
    for index in range(len(rows)):
        if index == 0 or rows_differ(rows[index], rows[index - 1]):  # Neighbours are often equal.
            copy_entries(first, from_position, width)
            _add_product(first, rows[index], net.action_in, _AS_THEY_ARE)
            from_features = _upper_layers(first, net.hidden, net.hidden_bias, net.score)
        match = np.float32(0)
        for unit in range(depth):
            match += context_sum[unit] * net.item[items[index], unit]
        scores[index] = from_features + match / max(words, 1)


@compiled_floats
def position_value(net: Network, position: Array) -> float:
    """Return the return that the seat to move expects, given the features of its `position`."""
    first = scratch(MAX_WIDTH, np.float32)[: len(net.value_in_bias)]
    copy_entries(first, net.value_in_bias, len(first))
    _add_product(first, position, net.value_in, _AS_THEY_ARE)
    upper = _upper_layers(first, net.value_hidden, net.value_hidden_bias, net.value)
    return upper + net.value_bias[0]


@compiled
def score_all(net: Network, batch: FeatureBatch, scores: Array) -> None:
    """Write the logit of each row of `batch` to `scores`."""
    for game in range(len(batch.positions)):
        first, last = batch.starts[game], batch.starts[game + 1]
        rows, items, out = batch.rows[first:last], batch.items[first:last], scores[first:last]
        score_actions(net, batch.positions[game], batch.contexts[game], rows, items, out)


@compiled
def best_of_each(starts: Array, scores: Array, actions: Array, best: Array) -> None:
    """Write to `best` the action with the highest score among each observation's rows."""
    for game in range(len(best)):
        top = starts[game]
        for row in range(starts[game], starts[game + 1]):
            top = row if scores[row] > scores[top] else top
        best[game] = actions[top]


@compiled
def sample_all(
    net: Network,
    batch: FeatureBatch,
    seeds: Array,
    moves: Array,
    scores: Array,
    actions: Array,
    values: Array,
    log_probs: Array,
) -> None:
    """Sample from the policy, and write the `actions`, `values` and `log_probs` that PPO needs.

    A game's chance comes from its entries in `seeds` and `moves`. `scores` is room to work in.
    """
    score_all(net, batch, scores)
    for game in range(len(actions)):
        first, last = batch.starts[game], batch.starts[game + 1]
        top = scores[first]
        for row in range(first, last):
            top = max(top, scores[row])
        total = 0.0
        for row in range(first, last):
            total += np.exp(scores[row] - top)

        left = total * draw(stream(seeds[game], AGENT, moves[game]), 0) / MAX_SEED
        for row in range(first, last):
            left -= np.exp(scores[row] - top)
            if left <= 0:
                break
        actions[game] = batch.actions[row]
        log_probs[game] = scores[row] - top - np.log(total)
        values[game] = position_value(net, batch.positions[game])
