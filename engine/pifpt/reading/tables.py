"""A table that a person gave, whose columns can be found by their headings. It keeps a list of the rows left out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pifpt.fields import InputError, quoted
from pifpt.reading.accounts import LeftOut
from pifpt.reading.arrays import Cells, Ints
from pifpt.reading.cells import data_rows, read_cells
from pifpt.reading.columns import Column, plain_name
from pifpt.reading.layout import SAMPLE, find_layout
from pifpt.reading.numerals import decimal_mark, looks_measured


@dataclass(frozen=True, eq=False)
class InputTable:
    """Its columns by their headings; without headings they are “column 1” and so on.

    `lines` holds the line of the file that each row came from. A DataFrame has rows in place of lines, counted from 1,
    which `line_word` says, and no `separator`.
    """

    name: str
    columns: Mapping[str, Column]
    lines: Ints
    headed: bool
    line_word: str = "line"
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()
    separator: str = ""

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, heading: str) -> Column:
        return self.columns[heading]

    def find(self, wanted: str) -> str:
        """The column that a person means by this name."""
        for simplified in (str, str.lower, plain_name):
            for column in self.columns:
                if simplified(column) == simplified(wanted):
                    return column
        raise InputError(f"{self.name} has no column {quoted(wanted)}; it has {', '.join(list(self.columns)[:30])}")

    def find_all(self, wanted: str | Sequence[str]) -> list[str]:
        """The columns that a person means by a name, a list of names, or names with commas between."""
        if isinstance(wanted, str):
            wanted = [wanted] if wanted.lower() in map(str.lower, self.columns) else wanted.split(",")
        return list(dict.fromkeys(self.find(each.strip()) for each in wanted))

    def named(self, pattern: str) -> list[str]:
        """The columns whose plain names match."""
        return [column for column in self.columns if re.fullmatch(pattern, plain_name(column))]

    @cached_property
    def numeric(self) -> list[str]:
        """The columns that hold mostly numbers."""
        return [name for name, column in self.columns.items() if column.numeric]

    def without(self, reasons: Iterable[tuple[Ints | list[int], str]]) -> "InputTable":
        """The table less some rows, given as pairs of their indices and the reason."""
        kept, listed = np.ones(len(self), bool), []
        for rows, reason in reasons:
            if len(rows := np.asarray(rows, int)[kept[rows]]):
                kept[rows] = False
                listed.append(LeftOut(np.unique(self.lines[rows]), reason))
        if not listed:
            return self
        if not kept.any():
            raise InputError(f"{self.name} has no rows left: {listed[-1].reason}")
        columns = {name: column.rows(kept) for name, column in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[kept], left_out=(*self.left_out, *listed))

    def noting(self, *notes: str) -> "InputTable":
        return replace(self, notes=(*self.notes, *notes))


def _unique(headings: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for index, heading in enumerate(headings):
        heading = heading or f"column {index + 1}"
        seen[heading] += 1
        names.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return names


def new_table(name: str, headings: Sequence[str], arrays: Sequence[Cells], lines: Ints, line_word: str) -> InputTable:
    """A table from an array for each heading. A column with neither a heading nor a cell is no column."""
    if not len(lines):
        raise InputError(f"{name} has no rows of numbers")
    first_cells = (cell for array in arrays for cell in array[:SAMPLE] if isinstance(cell, str))
    mark = decimal_mark(first_cells)
    columns = {
        unique: Column(f"{name}, {line_word}", unique, array, lines, mark)
        for unique, heading, array in zip(_unique(headings), headings, arrays, strict=True)
        if heading or array.dtype != object or np.any(array != "")
    }
    return InputTable(name, columns, lines, any(headings), line_word)


def read_table(name: str, text: str, is_value: Callable[[str], bool] = looks_measured) -> InputTable:
    """Titles, comments, units and repeated headings are left out and listed. Empty rows are passed over."""
    body, layout = find_layout(name, text, is_value)
    cells, lines = read_cells(name, body, layout)
    del body  # as large as the file
    rows, left_out, units = data_rows(cells, lines, layout.headings)
    table = new_table(name, layout.headings, [column[rows] for column in cells.T], lines[rows], "line")
    if numbers := list(filter(looks_measured, layout.headings)):
        table = table.noting(f"The row with {quoted(numbers[0])} is read as headings, not as data.")
    unit_of = dict(zip(_unique(layout.headings), units, strict=True))
    columns = {heading: replace(column, stated_unit=unit_of[heading]) for heading, column in table.columns.items()}
    return replace(table, columns=columns, left_out=(*layout.left_out, *left_out), separator=layout.separator)
