"""A table of text cells, read from a piece of text, whose columns can be found by their headings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.cells import kept_cells, read_cells
from pifpt.reading.layout import SAMPLE, find_layout
from pifpt.reading.numbers import Column, decimal_mark, looks_numeric


def folded(label: str) -> str:
    """A label with its letter case, spacing and final full stop set aside, so that its spellings compare equal."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def plain_name(heading: str) -> str:
    """A heading in lower case, with only its letters and digits and without a unit in brackets."""
    return re.sub(r"[\W_]+", "", re.sub(r"[(\[].*", "", folded(heading)))


@dataclass(frozen=True, eq=False)
class TextTable:
    """Cells as text, and the line that each row came from. Without headings, the columns are “column 1” and so on."""

    name: str
    frame: pd.DataFrame
    lines: Any
    headed: bool
    notes: tuple[str, ...] = ()

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    def find(self, wanted: str) -> str:
        """The column that a person means by this name."""
        for simplified in (str, str.lower, plain_name):
            for column in self.columns:
                if simplified(column) == simplified(wanted):
                    return column
        raise InputError(f"{self.name} has no column {quoted(wanted)}; it has {', '.join(self.columns[:30])}")

    def named(self, pattern: str) -> list[str]:
        """The columns whose plain names match."""
        return [column for column in self.columns if re.fullmatch(pattern, plain_name(column))]

    def cells(self, column: str) -> Any:
        return self.frame[column].str.strip()

    @cached_property
    def numeric(self) -> list[str]:
        """The columns that hold mostly numbers."""
        filled = {column: [cell for cell in cells if cell.strip()] for column, cells in self.frame.head(SAMPLE).items()}
        return [column for column, cells in filled.items() if 2 * sum(map(looks_numeric, cells)) >= len(cells) > 0]

    @cached_property
    def _mark(self) -> str | None:
        return decimal_mark(self.frame.head(SAMPLE)[self.numeric].to_numpy().ravel())

    def column(self, name: str) -> Column:
        return Column(self.name, name, self.cells(name), self.lines, self._mark)


def _unique(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for index, heading in enumerate(headings):
        heading = heading or f"column {index + 1}"
        seen[heading] += 1
        names.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return names


def read_table(name: str, text: str, is_value: Callable[[str], bool] = looks_numeric) -> TextTable:
    """Titles, comments, empty rows, repeated headings and rows of totals are passed over. No other row is."""
    body, layout = find_layout(name, text, is_value)
    frame = read_cells(name, body, layout)
    frame.columns = _unique(layout.headings)
    rows, columns, notes = kept_cells(name, frame.to_numpy(), layout.headings)
    kept = frame.loc[rows, columns].reset_index(drop=True)
    return TextTable(name, kept, np.flatnonzero(rows), any(layout.headings), notes)
