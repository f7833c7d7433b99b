"""`tokens` observations as inputs for a network: as tables of floats, or as one sparse graph.

Both know only what the fields say of themselves. A field named `TABLE_...` has an entry for each
row of that table.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import LogikatoError
from .encodings import Encoding, Field
from .game import Observation
from .loading import GameLike, load_encoding

ACTION = "action"  # the table with a row for each action
WHOLE = "game"  # one row for all fields that belong to no table
_MOST_CODES = 9  # A column with more values than this holds counts.


class TokenTables:
    """Turns `tokens` observations into arrays that a network can read as they are.

    The fields of each table are joined into one float32 array. Codes become one-hot, counts are
    squeezed towards the range from -1 to 1, and vectors stay as they are.

    Args:
        config: A config's name, a YAML path, a `Config`, an env or its `Encoding`.

    Attributes:
        sizes: The number of floats in a row of each table. The tables are the game's own, such as
            `tile`, then `action`, and `game` for all the rest.
        tables: The names of the game's own tables.
        links: The fields that point to rows of a table, or relate the rows of two. Each has a
            `name`, and names those tables in its own `links`.
    """

    def __init__(self, config: GameLike | Encoding) -> None:
        encoding = config if isinstance(config, Encoding) else load_encoding(config, "tokens")
        if encoding is None or encoding.is_flat:
            raise LogikatoError("only the encoding tokens has tables")
        self.links = [field for field in encoding.fields if field.links]
        self.tables = sorted({table for field in self.links for table in field.links})
        self._fields: dict[str, list[Field]] = {name: [] for name in (*self.tables, ACTION, WHOLE)}
        for field in encoding.fields:
            if not field.links:
                self._fields.get(table_of(field), self._fields[WHOLE]).append(field)
        self._coders = {
            table: _Coder(fields, has_rows=table != WHOLE) for table, fields in self._fields.items()
        }
        self.sizes = {table: coder.size for table, coder in self._coders.items()}
        self._first_field = encoding.fields[0]

    def __call__(self, observation: Observation) -> dict[str, np.ndarray]:
        """Return the arrays for one `observation`, or for a batch, whose leading axes they keep.

        Returns:
            A dict with these entries:

            - each table as floats of the shape (rows, `sizes[table]`), and `game` without rows;
            - each field that points to rows, such as `action_tile`, as int64. -1 stands for none;
            - each field that relates two tables, one-hot, as floats of the shape (codes, rows,
              columns). Its code 0 has no layer.
        """
        fields = observation.get("observation", observation)
        first = self._first_field
        batch_shape = np.shape(fields[first.name])[: -len(first.shape)]
        arrays = {}
        for table, its_fields in self._fields.items():
            rows = () if table == WHOLE else its_fields[0].shape[:1]
            columns = [np.reshape(fields[f.name], (*batch_shape, *rows, -1)) for f in its_fields]
            arrays[table] = self._coders[table](np.concatenate(columns, axis=-1))
        for field in self.links:
            values = np.asarray(fields[field.name])
            is_matrix = len(field.links) == 2
            arrays[field.name] = _one_hot(field, values) if is_matrix else values.astype(np.int64)
        return arrays


class Graph(NamedTuple):
    """A batch of observations as one graph, without blank rows and illegal actions.

    Attributes:
        inputs: For each table, the floats of all its rows in the batch.
        owners: For each table, a sparse matrix of rows x observations.
        links: For each field that points to rows, a sparse matrix of its own table's rows x those.
            A field that relates two tables is one-hot, as from `TokenTables`.
        starts: The action rows `starts[i]:starts[i + 1]` belong to observation i.
        actions: Each action row's number.
    """

    inputs: dict[str, Any]
    owners: dict[str, Any]
    links: dict[str, Any]
    starts: np.ndarray
    actions: np.ndarray


class Graphs(TokenTables):
    """Turns batches of `tokens` observations into a `Graph`."""

    def of(self, arrays: Mapping[str, np.ndarray]) -> Graph:
        """Return the graph of `arrays`, which has a batch of each field and of `action_mask`."""
        shown = self._shown_rows(arrays)
        kept = {table: np.flatnonzero(is_shown) for table, is_shown in shown.items()}
        owners = {table: kept[table] // is_shown.shape[1] for table, is_shown in shown.items()}

        def rows_of(field: Field, table: str) -> np.ndarray:
            return arrays[field.name].reshape(shown[table].size, -1).take(kept[table], axis=0)

        inputs = {
            table: self._coders[table](np.hstack([rows_of(field, table) for field in fields]))
            for table, fields in self._fields.items()
        }
        numbers = {table: _numbered(shown[table]) for table in self.tables}
        links: dict[str, Any] = {}
        for field in self.links:
            if len(field.links) == 2:
                links[field.name] = _one_hot(field, arrays[field.name])
                continue
            source = table_of(field)
            (target,) = field.links
            # The pointer -1 finds the padding of the observation before.
            pointers = owners[source][:, None] * numbers[target].shape[1] + rows_of(field, source)
            links[field.name] = _sparse(numbers[target].take(pointers), len(kept[target]))

        count, num_actions = shown[ACTION].shape
        return Graph(
            inputs=inputs,
            owners={table: _sparse(owner[:, None], count) for table, owner in owners.items()},
            links=links,
            starts=np.append(0, shown[ACTION].sum(axis=1).cumsum()),
            actions=kept[ACTION] % num_actions,
        )

    def _shown_rows(self, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Return for each table, as observations x rows, which rows show anything."""
        count = len(arrays["action_mask"])
        shown = {ACTION: arrays["action_mask"] != 0, WHOLE: np.ones((count, 1), bool)}
        for table in self.tables:
            fields = self._fields[table]
            marks = [arrays[field.name] != 0 for field in fields if field.zero_is_blank]
            shown[table] = marks[0] if marks else np.ones((count, fields[0].shape[0]), bool)
        return shown


def table_of(field: Field) -> str:
    """Return the name of the table that `field` belongs to."""
    return field.name.partition("_")[0]


class _Coder:
    """Turns the joined columns of `fields` into floats."""

    def __init__(self, fields: Sequence[Field], has_rows: bool) -> None:
        columns: list[Field] = []
        for field in fields:
            columns += [field] * math.prod(field.shape[1:] if has_rows else field.shape)
        codes: list[tuple[int, int]] = []  # a column and a value; the lowest value has no entry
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
        one_hot = rows[..., self._coded] == self._codes
        counts = np.arcsinh(rows[..., self._counts] / np.float32(4)) / 2
        return np.concatenate([one_hot, counts, rows[..., self._floats]], -1, dtype=np.float32)


def _one_hot(field: Field, matrices: np.ndarray) -> np.ndarray:
    codes = np.arange(1, field.high + 1)[:, None, None]
    return (matrices[..., None, :, :] == codes).astype(np.float32)


def _numbered(is_shown: np.ndarray) -> np.ndarray:
    """Return each row's number in the batch, or -1, with a last column of padding."""
    padded = np.pad(is_shown, ((0, 0), (0, 1)))
    return np.where(padded, padded.cumsum().reshape(padded.shape) - 1, -1)


def _sparse(targets: np.ndarray, columns: int) -> Any:
    """Return a matrix with a 1 in each row's columns `targets`, of which -1 is none."""
    from scipy.sparse import csr_array  # It is slow to import, and few programs need it.

    per_row = targets.shape[1]
    is_target = targets.ravel() >= 0
    starts = np.append(0, is_target.cumsum()[per_row - 1 :: per_row])
    entries = np.ones(starts[-1], np.float32), targets.ravel().compress(is_target), starts
    return csr_array(entries, (len(targets), columns))
