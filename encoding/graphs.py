"""A batch of `tokens` observations as one graph. Only the fields' own descriptions are used."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .encodings import Encoding, Field

ACTION, WHOLE = "action", "game"  # a row per legal action, and one for all fields of no table
_MOST_CODES = 9  # a column with more values than this holds counts


class Graph(NamedTuple):
    """`inputs` and `owners` have an entry per table, with a row for each of its rows in the batch.

    Owners are sparse matrices of rows x observations, and links of rows x the rows that they point
    to. A field that is a matrix is linked by its one-hot codes.
    """

    inputs: dict[str, Any]
    owners: dict[str, Any]
    links: dict[str, Any]
    starts: np.ndarray  # as in `FeatureBatch`
    actions: np.ndarray


class Graphs:
    """A field named `TABLE_...` has an entry per row of that table."""

    def __init__(self, encoding: Encoding) -> None:
        self.links = [field for field in encoding.fields if field.links]
        self.tables = sorted({table for field in self.links for table in field.links})
        self._fields: dict[str, list[Field]] = {name: [] for name in (*self.tables, ACTION, WHOLE)}
        for field in encoding.fields:
            if not field.links:
                self._fields.get(table_of(field), self._fields[WHOLE]).append(field)
        self._coders = {
            name: _Coder(fields, name != WHOLE) for name, fields in self._fields.items()
        }
        self.sizes = {name: coder.size for name, coder in self._coders.items()}

    def of(self, arrays: Mapping[str, np.ndarray]) -> Graph:
        count = len(arrays["action_mask"])
        shown = {ACTION: arrays["action_mask"] != 0, WHOLE: np.ones((count, 1), bool)}
        for table in self.tables:
            fields = self._fields[table]
            marks = [arrays[field.name] != 0 for field in fields if field.zero_is_blank]
            shown[table] = marks[0] if marks else np.ones((count, fields[0].shape[0]), bool)
        places = {table: np.flatnonzero(rows) for table, rows in shown.items()}
        owners = {table: places[table] // rows.shape[1] for table, rows in shown.items()}

        def rows_of(field: Field, table: str) -> np.ndarray:
            return arrays[field.name].reshape(shown[table].size, -1).take(places[table], axis=0)

        inputs = {
            table: self._coders[table](np.hstack([rows_of(field, table) for field in fields]))
            for table, fields in self._fields.items()
        }
        numbers = {table: _numbered(shown[table]) for table in self.tables}
        links: dict[str, Any] = {}
        for field in self.links:
            if len(field.links) == 2:
                codes = np.arange(1, field.high + 1)[:, None, None]
                links[field.name] = (arrays[field.name][:, None] == codes).astype(np.float32)
                continue
            table, number = table_of(field), numbers[field.links[0]]
            # The pointer -1 finds the padding of the observation before.
            targets = number.take(owners[table][:, None] * number.shape[1] + rows_of(field, table))
            links[field.name] = _sparse(targets, len(places[field.links[0]]))
        starts = np.append(0, shown[ACTION].sum(axis=1).cumsum())
        belonging = {table: _sparse(each[:, None], count) for table, each in owners.items()}
        return Graph(inputs, belonging, links, starts, places[ACTION] % shown[ACTION].shape[1])


def table_of(field: Field) -> str:
    return field.name.partition("_")[0]


def _sparse(targets: np.ndarray, count: int) -> Any:
    """A 1 in each row's columns `targets`, of which -1 is none."""
    from scipy.sparse import csr_array  # it is slow to import, and few programs need it

    there = targets.ravel() >= 0
    starts = np.append(0, there.cumsum()[targets.shape[1] - 1 :: targets.shape[1]])
    entries = np.ones(starts[-1], np.float32), targets.ravel().compress(there), starts
    return csr_array(entries, (len(targets), count))


def _numbered(shown: np.ndarray) -> np.ndarray:
    """Each row's number in the batch, or -1; and a last column of padding."""
    padded = np.pad(shown, ((0, 0), (0, 1)))
    return np.where(padded, padded.cumsum().reshape(padded.shape) - 1, -1)


class _Coder:
    """Codes become one-hot, counts are squeezed towards -1 to 1, and floats stay as they are."""

    def __init__(self, fields: Sequence[Field], per_row: bool) -> None:
        columns = [field for field in fields for _ in range(math.prod(field.shape[per_row:]))]
        codes: list[tuple[int, int]] = []
        self._counts: list[int] = []
        self._floats: list[int] = []
        for index, field in enumerate(columns):
            if np.issubdtype(field.dtype, np.floating):
                self._floats.append(index)
            elif field.high - field.low < _MOST_CODES:
                codes += [(index, code + 1) for code in range(int(field.low), int(field.high))]
            else:
                self._counts.append(index)
        self._coded, self._codes = np.array(codes, np.int16).reshape(-1, 2).T
        self.size = len(codes) + len(self._counts) + len(self._floats)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        counts = np.arcsinh(rows[:, self._counts] / np.float32(4)) / 2
        parts = rows[:, self._coded] == self._codes, counts, rows[:, self._floats]
        return np.hstack(parts, dtype=np.float32)
