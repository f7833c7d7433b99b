"""The trained policy's network in compiled code, so that it plays and searches without torch.

It mirrors `training.policy.ScoringNetwork`; a test holds the two together.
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


class Network(NamedTuple):
    """Matrices are inputs x outputs. Row 0 of both embeddings is padding, all zero."""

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
        return cls(*(np.array(tensors[name], np.float32, order="C") for name in cls._fields))


def network_shapes(
    actions: int, positions: int, vocabulary: int, width: int, embedding: int
) -> dict[str, tuple[int, ...]]:
    """The shape of each tensor, for these numbers of action features and position features."""
    vector, square, table = (width,), (width, width), (vocabulary + 1, embedding)
    shapes = [(actions, width), (positions, width), vector, square, vector, vector]
    shapes += [(positions, width), vector, square, vector, vector, (1,), table, table]
    return dict(zip(Network._fields, shapes, strict=True))


def unusable_tensor(tensors: Mapping[str, np.ndarray], features: Features) -> str | None:
    """The name of the first tensor that compiled code may not run on these features."""
    width = np.size(tensors.get("in_bias", ()))
    embedding = (*np.shape(tensors.get("item", ())), 0, 0)[1]
    sizes = len(features.action_names), len(features.position_names), len(features.vocabulary)
    for key, shape in network_shapes(*sizes, width, embedding).items():
        fits = key in tensors and tensors[key].shape == shape and np.isfinite(tensors[key]).all()
        if not fits or max(width, embedding) > MAX_WIDTH or (embedding and not sizes[2]):
            return key
    return None


@compiled_floats
def _add_product(out: Array, inputs: Array, matrix: Array, rectify: bool) -> None:
    """out += inputs @ matrix. Most inputs are zero, and four rows at a time keep `out` busy."""
    live, count = scratch(_LIVE_SLOTS, np.uint16), 0
    for index in range(len(matrix)):
        live[count] = index
        count += inputs[index] > 0 if rectify else inputs[index] != 0
    for at in range(0, count - 3, 4):
        i, j, k, m = live[at], live[at + 1], live[at + 2], live[at + 3]
        a, b, c, d = inputs[i], inputs[j], inputs[k], inputs[m]
        for unit in range(len(out)):
            first = a * matrix[i, unit] + b * matrix[j, unit]
            out[unit] += first + c * matrix[k, unit] + d * matrix[m, unit]
    for at in range(count - count % 4, count):
        a = inputs[live[at]]
        for unit in range(len(out)):
            out[unit] += a * matrix[live[at], unit]


@compiled_floats
def _upper_layers(first: Array, hidden: Array, bias: Array, output: Array) -> float:
    second = scratch(MAX_WIDTH, np.float32)[: len(first)]
    copy_entries(second, bias, len(second))
    _add_product(second, first, hidden, np.bool_(True))
    total = np.float32(0)
    for unit in range(len(second)):
        total += max(second[unit], np.float32(0)) * output[unit]
    return float(total)


@compiled_floats
def score_actions(
    net: Network, position: Array, context: Array, rows: Array, items: Array, scores: Array
) -> None:
    """The logit of each row of one observation."""
    width, depth = len(net.in_bias), net.item.shape[1]
    shared, first = scratch(MAX_WIDTH, np.float32)[:width], scratch(MAX_WIDTH, np.float32)[:width]
    copy_entries(shared, net.in_bias, width)
    _add_product(shared, position, net.position_in, np.bool_(False))
    meaning, named = scratch(MAX_WIDTH, np.float32)[:depth], 0
    fill(meaning, 0)
    for entry in context[: len(context) if depth else 0]:
        named += entry != 0
        for unit in range(depth):
            meaning[unit] += net.context[entry, unit]
    plain = np.float32(0)
    for index in range(len(rows)):
        if index == 0 or rows_differ(rows[index], rows[index - 1]):  # a tile's sides look alike
            copy_entries(first, shared, width)
            _add_product(first, rows[index], net.action_in, np.bool_(False))
            plain = _upper_layers(first, net.hidden, net.hidden_bias, net.score)
        match = np.float32(0)
        for unit in range(depth):
            match += meaning[unit] * net.item[items[index], unit]
        scores[index] = plain + match / max(named, 1)


@compiled_floats
def position_value(net: Network, position: Array) -> float:
    """The return that the seat to move expects."""
    first = scratch(MAX_WIDTH, np.float32)[: len(net.value_in_bias)]
    copy_entries(first, net.value_in_bias, len(first))
    _add_product(first, position, net.value_in, np.bool_(False))
    upper = _upper_layers(first, net.value_hidden, net.value_hidden_bias, net.value)
    return upper + net.value_bias[0]


@compiled
def score_all(net: Network, seen: FeatureBatch, scores: Array) -> None:
    for game in range(len(seen.positions)):
        first, last = seen.starts[game], seen.starts[game + 1]
        rows, items, out = seen.rows[first:last], seen.items[first:last], scores[first:last]
        score_actions(net, seen.positions[game], seen.contexts[game], rows, items, out)


@compiled
def best_of_each(starts: Array, scores: Array, actions: Array, best: Array) -> None:
    for game in range(len(best)):
        top = starts[game]
        for row in range(starts[game], starts[game + 1]):
            top = row if scores[row] > scores[top] else top
        best[game] = actions[top]


@compiled
def sample_all(
    net: Network,
    seen: FeatureBatch,
    seeds: Array,
    moves: Array,
    scores: Array,
    actions: Array,
    values: Array,
    log_probs: Array,
) -> None:
    """For training: draw each game's action by its seed and length. `scores` is room to work in."""
    score_all(net, seen, scores)
    for game in range(len(actions)):
        first, last = seen.starts[game], seen.starts[game + 1]
        top, total = scores[first], 0.0
        for row in range(first, last):
            top = max(top, scores[row])
        for row in range(first, last):
            total += np.exp(scores[row] - top)
        row, left = first, total * draw(stream(seeds[game], AGENT, moves[game]), 0) / MAX_SEED
        while (left := left - np.exp(scores[row] - top)) > 0 and row + 1 < last:
            row += 1
        actions[game], log_probs[game] = seen.actions[row], scores[row] - top - np.log(total)
        values[game] = position_value(net, seen.positions[game])
