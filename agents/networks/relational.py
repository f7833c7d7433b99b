"""A small message-passing network on `tokens`. The same code runs in NumPy and in torch."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ...encoding.graphs import ACTION, WHOLE, Graph, Graphs, table_of
from .layers import ACTIVATIONS

Tensor = Any  # NumPy's or torch's
_POOLED = 1 / 8  # It scales a sum over a table's rows to about the size of one row.


def weight_shapes(graphs: Graphs, width: int, layers: int) -> dict[str, tuple[int, ...]]:
    """Return the shape of each tensor of a network on `graphs`. Matrices are inputs x outputs."""
    square = width, width
    shapes: dict[str, tuple[int, ...]] = {"score": (width,), "value": (width,), "value/bias": (1,)}
    dense_inputs = {f"{table}/in": size for table, size in graphs.sizes.items()}
    dense_inputs |= dict.fromkeys(["summary", "score/hidden", "value/hidden"], width)
    dense_inputs |= {f"{table}/{n}": width for table in graphs.tables for n in range(layers)}
    for name, size in dense_inputs.items():
        shapes |= {name: (size, width), f"{name}/bias": (width,)}
    shapes |= {f"{table}/game": square for table in (*graphs.tables, ACTION)}
    shapes |= {f"{table}/summary": square for table in graphs.tables}
    for field in graphs.links:
        if table_of(field) == ACTION:
            shapes[field.name] = square
        elif len(field.links) == 1:
            shapes |= {f"{field.name}/{layer}": square for layer in range(layers)}
        else:
            names = (f"{field.name}/{n}/{table}" for n in range(layers) for table in field.links)
            shapes |= dict.fromkeys(names, (int(field.high) * width, width))
    return shapes


def rate(
    weights: Mapping[str, Tensor], graphs: Graphs, graph: Graph, relu: Callable[[Tensor], Tensor]
) -> tuple[Tensor, Tensor]:
    """Return a score for each legal action in `graph`, and a value for each of its observations.

    Each row starts from its own entries and the game's. In each layer it adds up the messages of
    its linked rows. An action is scored from the rows that it is about, and a summary of all rows.
    """

    def dense(name: str, x: Tensor) -> Tensor:
        product = x @ weights[name]
        product += weights[f"{name}/bias"]
        return product

    def embed(table: str, context: Tensor) -> Tensor:
        from_context = graph.owners[table] @ (context @ weights[f"{table}/game"])
        return dense(f"{table}/in", graph.inputs[table]) + from_context

    def pass_messages(rows: dict[str, Tensor], layer: int) -> dict[str, Tensor]:
        sums = {table: dense(f"{table}/{layer}", x) for table, x in rows.items()}
        for field in graphs.links:
            name = f"{field.name}/{layer}"
            link = graph.links[field.name]
            if len(field.links) == 2:
                down, across = field.links
                sums[down] += _mean_by_code(link, rows[across]) @ weights[f"{name}/{down}"]
                back = _mean_by_code(link.swapaxes(2, 3), rows[down])
                sums[across] += back @ weights[f"{name}/{across}"]
            elif table_of(field) != ACTION:
                sums[table_of(field)] += (link @ rows[field.links[0]]) @ weights[name]
        return {table: x + relu(sums[table]) for table, x in rows.items()}

    game = relu(dense(f"{WHOLE}/in", graph.inputs[WHOLE]))
    rows = {table: relu(embed(table, game)) for table in graphs.tables}
    layer = 0
    while f"{graphs.tables[0]}/{layer}" in weights:
        rows = pass_messages(rows, layer)
        layer += 1

    summary = dense("summary", game)
    for table, x in rows.items():
        summary += _POOLED * (graph.owners[table].T @ x) @ weights[f"{table}/summary"]
    summary = relu(summary)
    actions = embed(ACTION, summary)
    for field in graphs.links:
        if table_of(field) == ACTION:
            actions += (graph.links[field.name] @ rows[field.links[0]]) @ weights[field.name]
    scores = relu(dense("score/hidden", relu(actions))) @ weights["score"]
    return scores, dense("value", relu(dense("value/hidden", summary)))


def _mean_by_code(codes: Tensor, senders: Tensor) -> Tensor:
    """For each receiving row and code, the mean of the senders that this code links it to."""
    games, num_codes, num_receivers, num_senders = codes.shape
    sums = codes @ senders.reshape(games, 1, num_senders, -1)
    return sums.swapaxes(1, 2).reshape(games * num_receivers, -1) * (num_codes / num_senders)


def score_actions(
    weights: Mapping[str, np.ndarray], graphs: Graphs, arrays: Mapping[str, np.ndarray]
) -> np.ndarray:
    """Return a score for each legal action, for the `arrays` of a batch of observations.

    This is `rate` in NumPy, with the same `weights` and `graphs`.
    """
    scores, _ = rate(weights, graphs, graphs.of(arrays), ACTIVATIONS["ReLU"])
    return scores
