"""The cells of a table whose layout is known, and which of its rows hold data."""

import io
import re

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.reading.accounts import LeftOut
from pifpt.reading.arrays import Cells, Flags, Ints
from pifpt.reading.layout import Layout, Row, holds_units

REPEATED_HEADINGS = "the headings again"


def _parser_fault(message: str) -> str:
    """pandas's message in plain words. It counts lines from 1 and rows from 0, and is given an empty line first."""
    if too_long := re.search(r"Expected .* line (\d+)", message):
        return f"line {int(too_long[1]) - 1}: the row has too many cells"
    opened = re.search(r"row (\d+)", message)
    return f"line {opened[1] if opened else '?'}: the row opens a quotation mark that is never closed"


def read_cells(name: str, text: str, layout: Layout) -> tuple[Cells, Ints]:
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
        raise InputError(f"{name}, {_parser_fault(str(error))}") from None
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


def data_rows(cells: Cells, lines: Ints, headings: Row) -> tuple[Flags, list[LeftOut], Row]:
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
