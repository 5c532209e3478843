"""Numbers in cells, with decimal points or commas and with thousands marked or not. Nothing ambiguous is guessed."""

import re
from collections.abc import Iterable
from math import isnan

import numpy as np
import pandas as pd

from pifpt.reading.arrays import Flags, Floats
from pifpt.reading.durations import duration

_SPACES = "[ \u00a0\u202f\u2009'’_]"
_NUMBER = re.compile(rf"'?[-+−]?(\d[\d.,]*|[.,]\d+|\d{{1,3}}({_SPACES}\d{{3}})+([.,]\d+)?)([eE][-+]?\d+)?")
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:#\d{3})+"
_DECORATION = rf"^'|(?<=\d){_SPACES}(?=\d{{3}})"
LOWER_BOUND = r"^(?:>=?|≥|⩾)\s*|\+$"
"""The mark of a number that is at least so large: >1800, ≥1800 or 1800+."""


def looks_numeric(cell: str) -> bool:
    text = cell.strip()
    return bool(_NUMBER.fullmatch(text)) and not re.fullmatch(r"\d\d?\.\d\d?\.\d{2,4}", text)


def looks_measured(cell: str) -> bool:
    """Whether a cell holds a number or a duration, or a lower bound on one."""
    text = re.sub(LOWER_BOUND, "", cell.strip())
    return looks_numeric(text) or not isnan(duration(text))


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


def _grouped_by(texts: pd.Series, thousands: str, decimal: str) -> Flags:
    """Which texts can be read with these two patterns as their marks."""
    return texts.str.fullmatch(_GROUPED.replace("#", thousands) + rf"({decimal}\d*)?").to_numpy(bool)


def read_numerals(cells: list[str], table_mark: str | None, counts: bool) -> tuple[Floats, Flags]:
    """The number in each cell or NaN, and which cells have a mark that could be read either way.

    In `counts`, 1,234 and 1.234 both mark thousands.
    """
    texts = pd.Series(cells, dtype=object).str.replace(_DECORATION, "", regex=True).str.replace("−", "-")
    mark = decimal_mark(texts[:2000]) or table_mark
    commas, points = _grouped_by(texts, ",", r"\."), _grouped_by(texts, r"\.", ",")
    doubtful = np.zeros(len(texts), bool)
    if not mark and not texts.str.fullmatch(r"\d{1,3}").any():  # among small whole numbers, 1,234 is a larger one
        doubtful = points & texts.str.endswith(".000").to_numpy(bool) if counts else commas
    if mark != ",":
        texts[commas] = texts[commas].str.replace(",", "")
    if mark == "," or (counts and not mark):
        texts[points] = texts[points].str.replace(".", "")
    return pd.to_numeric(texts.str.replace(",", "."), errors="coerce").to_numpy(float, copy=True), doubtful
