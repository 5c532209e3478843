"""The needle's length over the line spacing, from the settings or from a class's table."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np
import pandas as pd

from pifpt.fields import InputError, quoted
from pifpt.pi.solvers import SOLVERS
from pifpt.reading.columns import BLANKS, Column
from pifpt.reading.units import LENGTHS
from pifpt.typed import typed_fraction


def _ratio(solver: str, length: Fraction | None, spacing: Fraction | None) -> Fraction:
    if (spacing and not length) or (length and not spacing and length > 1):
        raise InputError("give both the needle's length and the line spacing, in the same unit")
    ratio = Fraction(length or 1) / Fraction(spacing or 1)
    if ratio > 1 and SOLVERS[solver].families > 1:
        raise InputError(
            "a needle longer than the spacing works only on needles1, the single grid; this one is "
            f"{float(ratio):.3g} spacings"
        )
    if not Fraction(1, 1000) <= ratio <= 1000:
        raise InputError(
            f"the needle is {float(ratio):.3g} spacings long, beyond the limits of 1/1000 and 1000; use one "
            "unit for both"
        )
    return ratio


def given_ratio(solver: str, length: str | None, spacing: str | None) -> Fraction:
    """The ratio for sizes as a person typed them."""
    return needle_ratio(solver, {}, length, spacing)[0]


def _size(role: str, column: Column | None, given: str | None) -> Fraction | None:
    """The needle's length or the spacing: as given, or as the table has it. All rows must agree."""
    size = typed_fraction(given) if given else None
    if column is None or not len(column := column.rows(~column.holds(BLANKS))):
        return size
    values = column.amounts()
    column.refuse(values == 0, "but it must be above 0")
    if size:
        column.refuse(~np.isclose(values, float(size)), f"but the {role} is set to {given}; clear that or mend the row")
        return size
    usual = pd.Series(values).mode()[0]
    column.refuse(values != usual, f"but the others have {usual:g}, and counts are pooled only for one {role}")
    return Fraction(f"{usual:.15g}")


def needle_ratio(
    solver: str, columns: Mapping[str, Column], given_length: str | None, given_spacing: str | None
) -> tuple[Fraction, list[str]]:
    """The ratio, and notes on what was converted or assumed. `columns` are the table's, by their roles."""
    length = _size("length", columns.get("length"), given_length)
    spacing = _size("spacing", columns.get("spacing"), given_spacing)
    if not SOLVERS[solver].families:
        return Fraction(1), []
    if not length and not spacing:
        return Fraction(1), ["No length or spacing is given, so the needle is taken to be as long as the spacing."]
    ours, theirs = (columns[role].unit(LENGTHS) if role in columns else None for role in ("length", "spacing"))
    if length and ours and theirs and ours != theirs:
        note = f"Converted {quoted(columns['length'].name)} from {ours.symbol} to {theirs.symbol}."
        return _ratio(solver, length * ours.size / theirs.size, spacing), [note]
    return _ratio(solver, length, spacing), []
