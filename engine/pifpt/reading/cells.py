"""The cells of a table whose layout is known, and which of its rows hold data."""

import io
import re
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.layout import Layout, Row

_SUMMARY = r"(grand |sub)?totals?|sums?|means?|averages?|avg|medians?|gesamt|summe"


def read_cells(name: str, text: str, layout: Layout) -> pd.DataFrame:
    """Row n holds line n of the text. Spare columns catch rows that are too long."""
    width, separator = len(layout.headings), layout.separator
    try:
        frame = pd.read_csv(
            io.BytesIO(b"\n" + text.encode(errors="replace")),
            sep=r"\s+" if separator == " " else separator,
            skipinitialspace=separator in ",;",
            header=None,
            names=range(max(width, layout.widest) + 1),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            index_col=False,
        )
    except pd.errors.ParserError as error:
        place = re.search(r"(line|row) (\d+)", str(error))
        cause = "has too many cells" if "Expected" in str(error) else "opens a quotation mark that is never closed"
        raise InputError(
            f"{name}, line {int(place[2]) - (place[1] == 'line') if place else '?'}: the row {cause}"
        ) from None
    spare = (frame.iloc[:, width:].to_numpy() != "").any(axis=1)
    if spare.any():
        raise InputError(
            f"{name}, line {spare.argmax()}: the row has more than {width} cells; put quotation marks around a "
            "cell that holds the separator"
        )
    return frame.iloc[:, :width]


def kept_cells(name: str, cells: Any, headings: Row) -> tuple[Any, Any, tuple[str, ...]]:
    """Which rows and columns to keep, with a note on each row of totals that is left out."""
    filled = cells != ""
    used, skipped = filled.any(axis=0), ~filled.any(axis=1)
    lead = int(used.argmax())
    codes, distinct = pd.factorize(cells[:, lead])
    firsts = pd.Series(distinct, dtype=object).str.strip()
    suspects = firsts.isin(["", headings[lead]]).to_numpy()[codes] & ~skipped
    for row in np.flatnonzero(suspects)[:10_000]:
        texts = [cell.strip() for cell in cells[row]]
        skipped[row] = not any(texts) or texts == headings
    totals = firsts.str.fullmatch(f"({_SUMMARY}):?", case=False).to_numpy(bool)[codes]
    totals[: np.flatnonzero(~totals & ~skipped).max(initial=-1) + 1] = False  # only at the foot
    if np.all(skipped | totals):
        raise InputError(f"{name} has no rows of numbers")
    notes = [f"Left out {quoted(cells[n, lead])} on line {n}, a row of totals." for n in np.flatnonzero(totals)[:5]]
    return ~skipped & ~totals, used | (np.array(headings) != ""), tuple(notes)
