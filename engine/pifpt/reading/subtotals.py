"""Rows in the midst of a table that add up the rows beside them, whatever their labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pifpt.reading.arrays import Ints
from pifpt.reading.columns import Column
from pifpt.reading.layout import label_shape

SURE, DOUBTFUL = 3, 2
"""The points of evidence that make a row a total, and that make it a question."""
ROUNDING = 2e-3
_LONGEST_GROUP, _MOST_GROUPS = 2000, 1000


@dataclass(frozen=True)
class _Subtotal:
    """A row that equals the sum of so many `rows`, in so many `columns`."""

    row: int
    rows: int
    columns: int

    @property
    def points(self) -> int:
        """Luck can make one column or two rows add up, but hardly several of both."""
        if self.columns > 1:
            return SURE if self.rows > 2 else DOUBTFUL
        return DOUBTFUL if self.rows > 3 else 1


def _stands_out(labels: Sequence[Column], row: int, neighbours: Ints) -> bool:
    """Whether one of a row's labels is shaped like none of its neighbours'."""
    return any(
        label_shape(column.text(row)) not in {label_shape(column.text(other)) for other in neighbours}
        for column in labels
    )


def _next_subtotal(labels: Sequence[Column], numbers: Sequence[Column], rows: Ints) -> _Subtotal | None:
    """The last of these rows that adds up all those before it."""
    values = np.column_stack([column.rough_values[rows] for column in numbers])
    known = np.isfinite(values)
    values = np.where(known, values, 0)
    before = np.cumsum(values, axis=0) - values
    tolerance = np.where((values % 1).any(axis=0), ROUNDING, 0) * values
    agreeing = np.sum((values > 0) & (np.abs(values - before) <= tolerance), axis=1)
    filled = known.sum(axis=1)
    adds_up = np.where(filled > 1, (agreeing > 1) & (2 * agreeing >= filled), agreeing == 1)
    for place in np.flatnonzero(adds_up[2:])[::-1] + 2:
        neighbours = np.r_[rows[:place][-20:], rows[place + 1 : place + 2]]
        if _stands_out(labels, rows[place], neighbours):
            return _Subtotal(int(rows[place]), int(place), int(agreeing[place]))
    return None


def _chain(labels: Sequence[Column], numbers: Sequence[Column], rows: Ints) -> dict[int, int]:
    """The points of each subtotal, going along these rows. Several bear each other out; one is never sure."""
    chain: list[_Subtotal] = []
    while len(chain) < _MOST_GROUPS and (found := _next_subtotal(labels, numbers, rows[:_LONGEST_GROUP])):
        chain.append(found)
        rows = rows[found.rows + 1 :]
    if len(chain) == 1:
        return {chain[0].row: min(chain[0].points, DOUBTFUL)}
    return {each.row: min(each.points + 1, SURE) for each in chain}


def _is_constant(column: Column, rows: Ints) -> bool:
    values = column.rough_values[rows[:_LONGEST_GROUP]]
    return len(np.unique(values[np.isfinite(values)])) < 2


def subtotal_points(labels: Sequence[Column], numbers: Sequence[Column], rows: Ints) -> dict[int, int]:
    """Those of these rows that may be subtotals, below their groups or above them, with their points."""
    numbers = [column for column in numbers if not _is_constant(column, rows)]
    if not numbers or not labels:
        return {}
    below, above = _chain(labels, numbers, rows), _chain(labels, numbers, rows[::-1])
    chains = [below, above] if len(above) > 1 or rows[0] in above else [below]
    for ordered in (rows, rows[::-1]):
        if len(past_a_grand_total := _chain(labels, numbers, ordered[1:])) > 1:
            chains.append(past_a_grand_total | {int(ordered[0]): DOUBTFUL})
    best = max(chains, key=lambda chain: sum(chain.values()))
    found = {row: points for row, points in best.items() if points >= DOUBTFUL}
    return dict.fromkeys(_labelled_alike(labels[0], list(found)), DOUBTFUL) | found


def _labelled_alike(column: Column, subtotals: list[int]) -> list[int]:
    """The rows labelled as these are, if they are few: a “Table 3” that does not add up may be stale."""
    shapes = {label_shape(column.text(row)) for row in subtotals}
    if not shapes:
        return []
    alike = np.flatnonzero(np.array([label_shape(text) in shapes for text in column.texts])[column.codes])
    return alike.tolist() if 2 * len(alike) < len(column) else []
