"""Columns of numbers, with decimal points or commas and with thousands marked or not. Nothing ambiguous is guessed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted

_SPACES = "[ \u00a0\u202f\u2009'’_]"
_NUMBER = re.compile(rf"'?[-+−]?(\d[\d.,]*|[.,]\d+|\d{{1,3}}({_SPACES}\d{{3}})+([.,]\d+)?)([eE][-+]?\d+)?")
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:#\d{3})+"
_DECORATION = rf"^'|(?<=\d){_SPACES}(?=\d{{3}})"
_EITHER_MARK = "which may hold a decimal mark or a thousands mark; leave out thousands marks and use a decimal point"


def looks_numeric(cell: str) -> bool:
    text = cell.strip()
    return bool(_NUMBER.fullmatch(text)) and not re.fullmatch(r"\d\d?\.\d\d?\.\d{2,4}", text)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some cell shows it. 1,234 alone does not, but 1,23 and 0,234 and 1.234,5 do."""
    marks = set()
    for cell in filter(looks_numeric, cells):
        text = re.sub(_SPACES, "", cell)
        found = re.findall("[.,]", text)
        if found and not re.fullmatch(_GROUPED.replace("#", re.escape(found[-1])), text):
            marks.add(found[-1])
        elif len(found) > 1:
            marks.add("." if found[0] == "," else ",")
    return marks.pop() if len(marks) == 1 else None


def _grouped_by(texts: Any, thousands: str, decimal: str) -> Any:
    """Which texts can be read with these two patterns as their marks."""
    return texts.str.fullmatch(_GROUPED.replace("#", thousands) + rf"({decimal}\d*)?").to_numpy(bool)


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells and their lines. `mark` is the decimal mark that the table as a whole shows, if any."""

    table: str
    name: str
    cells: Any
    lines: Any
    mark: str | None

    def refuse(self, wrong: Any, cause: str) -> None:
        """If any rows are wrong, raise an error that names the first."""
        if not np.any(wrong):
            return
        row, more = int(np.argmax(wrong)), int(np.sum(wrong)) - 1
        value = quoted(self.cells.iloc[row]) if self.cells.iloc[row] else "empty"
        others = f" (and {more:,} more like it)" if more else ""
        raise InputError(f"{self.table}, line {self.lines[row]}: {quoted(self.name)} is {value}, {cause}{others}")

    def values(self, counts: bool = False) -> Any:
        """Floats, with NaN for a cell that holds no number. In `counts`, 1,234 and 1.234 both mark thousands."""
        try:
            values = self.cells.to_numpy(object).astype(float)
            if self.mark != "," and not counts:
                return values
        except ValueError:
            pass
        codes, distinct = pd.factorize(self.cells)
        texts = pd.Series(distinct, dtype=object).str.replace(_DECORATION, "", regex=True).str.replace("−", "-")
        mark = decimal_mark(texts[:2000]) or self.mark
        commas, points = _grouped_by(texts, ",", r"\."), _grouped_by(texts, r"\.", ",")
        if not mark and counts:
            self.refuse((points & texts.str.endswith(".000").to_numpy(bool))[codes], _EITHER_MARK)
        elif not mark and not texts.str.fullmatch(r"\d{1,3}").any():  # among small whole numbers, 1,234 is a larger one
            self.refuse(commas[codes], _EITHER_MARK)
        if mark != ",":
            texts[commas] = texts[commas].str.replace(",", "")
        if mark == "," or (counts and not mark):
            texts[points] = texts[points].str.replace(".", "")
        return pd.to_numeric(texts.str.replace(",", "."), errors="coerce").to_numpy(float)[codes]

    def amounts(self, counts: bool = False) -> Any:
        """Numbers from 0 up in every row, and whole ones if they are `counts`."""
        values = self.values(counts)
        self.refuse(~np.isfinite(values), "not a number")
        self.refuse(values < 0, "below 0")
        self.refuse(counts and values % 1 > 0, "not a whole number")
        return values
