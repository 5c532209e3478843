"""The cells of a table whose layout is known, and which of its rows hold data."""

import io
import re
from typing import Any

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.accounts import LeftOut
from pifpt.reading.layout import Layout, Row, holds_units

REPEATED_HEADINGS = "the headings again"


def read_cells(name: str, text: str, layout: Layout) -> tuple[Any, Any]:
    """An array of cells, empty rows included, and the line on which each row starts."""
    width, separator = len(layout.headings), layout.separator
    try:
        frame = pd.read_csv(
            io.BytesIO(b"\n" + text.encode(errors="replace")),
            sep=r"\s+" if separator == " " else separator,
            skipinitialspace=separator in ",;",
            header=None,
            names=range(max(width, layout.widest) + 1),  # spare columns catch rows that are too long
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
    cells, lines = frame.to_numpy(), np.arange(len(frame))
    if len(frame) <= text.rstrip("\n").count("\n") + 1:  # quoted cells run over several lines
        lines[1:] += np.cumsum(["".join(row).count("\n") for row in cells[:-1]], dtype=int)
    spare = (cells[:, width:] != "").any(axis=1)
    if spare.any():
        raise InputError(
            f"{name}, line {lines[spare.argmax()]}: the row has more than {width} cells; put quotation marks around a "
            "cell that holds the separator"
        )
    return cells[:, :width], lines


def data_rows(cells: Any, lines: Any, headings: Row) -> tuple[Any, list[LeftOut], Row]:
    """Which rows hold data, those listed as repeated headings or units, and each column's unit or a blank."""
    filled = cells != ""
    kept, left_out, repeats = filled.any(axis=1), [], []
    lead = int(filled.any(axis=0).argmax())
    codes, distinct = pd.factorize(cells[:, lead])
    suspects = np.array([cell.strip() in ("", headings[lead]) for cell in distinct])[codes] & kept
    for row in np.flatnonzero(suspects)[:100_000]:
        texts = [cell.strip() for cell in cells[row]]
        kept[row] = any(texts) and texts != headings
        if any(texts) and texts == headings:
            repeats.append(lines[row])
    if repeats:
        left_out.append(LeftOut(repeats, REPEATED_HEADINGS))
    first = int(kept.argmax())
    units = [cell.strip() for cell in cells[first]]
    if not (kept.any() and any(headings) and holds_units(units)):
        return kept, left_out, [""] * len(units)
    kept[first] = False
    return kept, [*left_out, LeftOut([lines[first]], f"{quoted(' '.join(units))} gives units")], units
