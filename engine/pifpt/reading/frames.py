"""A DataFrame as a table, with its index and its types. Nothing in it is read as a title, a heading or a comment."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from pandas.api import types

from pifpt.fields import InputError
from pifpt.reading.arrays import Cells
from pifpt.reading.layout import MOST_COLUMNS
from pifpt.reading.tables import InputTable, new_table


def has_labels(index: pd.Index) -> bool:
    """Whether an index says more than which row is which."""
    return any(name is not None for name in index.names) or not types.is_integer_dtype(index)


def _cells(column: pd.Series) -> Cells:
    column = column.astype(object).infer_objects() if isinstance(column.dtype, pd.CategoricalDtype) else column
    if types.is_timedelta64_dtype(column):
        return column.dt.total_seconds().to_numpy(float, na_value=np.nan)
    if types.is_numeric_dtype(column) and not types.is_bool_dtype(column):
        return column.to_numpy(float, na_value=np.nan)
    cells = column.to_numpy(object, copy=True)
    cells[column.isna().to_numpy()] = ""
    if types.infer_dtype(cells) not in ("string", "boolean"):
        cells[:] = [cell if isinstance(cell, int | float | np.number) else str(cell) for cell in cells]
    return cells


def _heading(label: Hashable) -> str:
    parts = label if isinstance(label, tuple) else [label]
    return " ".join(str(part) for part in parts if part is not None).strip()


def frame_table(name: str, frame: pd.DataFrame) -> InputTable:
    if len(frame.columns) > MOST_COLUMNS:
        raise InputError(f"{name} has {len(frame.columns):,} columns, over the limit of {MOST_COLUMNS}")
    columns = [(_heading(label), column) for label, column in frame.items()]
    if has_labels(frame.index):
        headings = [_heading(level) or "the index" for level in frame.index.names]
        index = [(heading, frame.index.get_level_values(place).to_series()) for place, heading in enumerate(headings)]
        columns = [pair for pair in index if pair[0] not in dict(columns)] + columns
    arrays = [_cells(column) for _, column in columns]
    return new_table(name, [heading for heading, _ in columns], arrays, np.arange(1, len(frame) + 1), "row")
