"""A small message-passing network on `tokens`. One text serves NumPy, to play, and torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...encoding.graphs import ACTION, WHOLE, Graph, Graphs, table_of
from .layers import ACTIVATIONS

_POOLED = 1 / 8  # a sum over a table's rows, scaled to about the size of one


def weight_shapes(graphs: Graphs, width: int, layers: int) -> dict[str, tuple[int, ...]]:
    """Matrices are inputs x outputs."""
    square = width, width
    shapes: dict[str, tuple[int, ...]] = {"score": (width,), "value": (width,), "value/bias": (1,)}
    dense = {f"{table}/in": size for table, size in graphs.sizes.items()}
    dense |= dict.fromkeys(["summary", "score/hidden", "value/hidden"], width)
    dense |= {f"{table}/{layer}": width for table in graphs.tables for layer in range(layers)}
    for name, size in dense.items():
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


def rate(w: Mapping[str, Any], graphs: Graphs, graph: Graph, relu: Any) -> tuple[Any, Any]:
    """A score per legal action, and a value per observation.

    Each row starts from its own entries and the game's. In each layer it adds up what its linked
    rows say. An action is scored from the rows that it is about, and a summary of all rows.
    """

    def dense(name: str, x: Any) -> Any:
        product = x @ w[name]
        product += w[f"{name}/bias"]
        return product

    def first(table: str, game: Any) -> Any:
        told = graph.owners[table] @ (game @ w[f"{table}/game"])
        return dense(f"{table}/in", graph.inputs[table]) + told

    game = relu(dense(f"{WHOLE}/in", graph.inputs[WHOLE]))
    rows, layer = {table: relu(first(table, game)) for table in graphs.tables}, 0
    while f"{graphs.tables[0]}/{layer}" in w:
        sums = {table: dense(f"{table}/{layer}", x) for table, x in rows.items()}
        for field in graphs.links:
            name, link, table = f"{field.name}/{layer}", graph.links[field.name], table_of(field)
            if len(field.links) == 2:
                one, other = field.links
                sums[one] += _heard(link, rows[other]) @ w[f"{name}/{one}"]
                back = _heard(link.swapaxes(2, 3), rows[one])
                sums[other] += back @ w[f"{name}/{other}"]
            elif table != ACTION:
                sums[table] += (link @ rows[field.links[0]]) @ w[name]
        rows, layer = {table: x + relu(sums[table]) for table, x in rows.items()}, layer + 1

    summary = dense("summary", game)
    for table, x in rows.items():
        summary += _POOLED * (graph.owners[table].T @ x) @ w[f"{table}/summary"]
    summary = relu(summary)
    actions = first(ACTION, summary)
    for field in graphs.links:
        if table_of(field) == ACTION:
            actions += (graph.links[field.name] @ rows[field.links[0]]) @ w[field.name]
    scores = relu(dense("score/hidden", relu(actions))) @ w["score"]
    return scores, dense("value", relu(dense("value/hidden", summary)))


def _heard(codes: Any, speakers: Any) -> Any:
    """For each listener and code, the mean over the speakers that it is linked to by that code."""
    games, kinds, listeners, count = codes.shape
    sums = codes @ speakers.reshape(games, 1, count, -1)
    return sums.swapaxes(1, 2).reshape(games * listeners, -1) * (kinds / count)


class Relational:
    """The network with trained weights."""

    def __init__(self, tensors: Mapping[str, np.ndarray], graphs: Graphs) -> None:
        self._tensors, self._graphs = tensors, graphs

    def __call__(self, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
        """A score per action, for a batch of observations."""
        graph, scores = self._graphs.of(arrays), np.zeros(arrays["action_mask"].shape, np.float32)
        legal = arrays["action_mask"] != 0
        scores[legal] = rate(self._tensors, self._graphs, graph, ACTIVATIONS["ReLU"])[0]
        return scores
